import type { Failure } from "../contracts/common.ts";
import type { StepError, Work } from "./step.ts";

export const SAME_ERRORS_TO_PAUSE = 10;
export const REPEATED_ERROR = "repeated_error";

/** Notices a run whose first results all end in one error, before it spends a whole dataset on that. */
export interface Breaker {
  armed: boolean;
  fault: StepError | null;
  count: number;
}

export function newBreaker(armed: boolean): Breaker {
  return { armed, fault: null, count: 0 };
}

export function noteFinished<Data>(breaker: Breaker, { fault, redone }: Work<Data>): void {
  // Otherwise ten bad cases at the top of a dataset would stop every resume too.
  if (fault && redone) return;
  breaker.fault ??= fault;
  breaker.count += 1;
  if (!fault || fault.signature !== breaker.fault?.signature) breaker.armed = false;
}

/** Why to pause. Errors often return before answers do, so it stands only once the calls in flight are in. */
export function tripped({ armed, fault, count }: Breaker, hasAnswered: (lane: string) => boolean): Failure | null {
  if (!armed || !fault || count < SAME_ERRORS_TO_PAUSE || (fault.lane && hasAnswered(fault.lane))) return null;
  const message = `The first ${count} results all ended in the same error. Fix it, then resume: ${fault.error.message}`;
  return { code: REPEATED_ERROR, message };
}
