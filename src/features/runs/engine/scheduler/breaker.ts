import type { Failure } from "../../../../core/contracts/common.ts";
import type { Fault, Work } from "./work.ts";

export const SAME_ERRORS_TO_PAUSE = 10;
export const REPEATED_ERROR = "repeated_error";

/** Notices a run whose first results all end in one error, before it spends a whole dataset on that. */
export interface Breaker {
  armed: boolean;
  fault: Fault | null;
  count: number;
  /** The endpoint has answered, so whatever goes wrong with it does not go wrong every time. */
  answered: boolean;
}

export function newBreaker(armed: boolean): Breaker {
  return { armed, fault: null, count: 0, answered: false };
}

export function noteFinished(breaker: Breaker, { fault, redone }: Work): void {
  // Otherwise ten bad cases at the top of a dataset would stop every resume too.
  if (fault && redone) return;
  breaker.fault ??= fault;
  breaker.count += 1;
  if (!fault || fault.signature !== breaker.fault?.signature) breaker.armed = false;
}

/** Why to pause. Errors often return before answers do, so it stands only once the calls in flight are in. */
export function tripped({ armed, fault, count, answered }: Breaker): Failure | null {
  if (!armed || !fault || count < SAME_ERRORS_TO_PAUSE || (answered && fault.lane === "endpoint")) return null;
  const message = `The first ${count} results all ended in the same error. Fix it, then resume: ${fault.error.message}`;
  return { code: REPEATED_ERROR, message };
}
