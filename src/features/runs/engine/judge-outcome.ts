import type { Failure } from "../../../core/contracts/common.ts";
import type { JudgeFault } from "../../../core/contracts/judge.ts";
import type { Outcome, Step, StepError } from "../../../core/scheduler/step.ts";
import { RELAY_OFFLINE } from "../../../platform/outbound/index.ts";

/** What a judge's fault means to the scheduler. `retry` is the step of another try, and `next` the one after giving up. */
export function outcomeOfJudgeFault<Data>(fault: JudgeFault, retry: Step<Data>, next: Step<Data>): Outcome<Data> {
  const { error } = fault;
  switch (fault.kind) {
    case "exhausted":
      return { kind: "exhausted", error, retry };
    case "throttled":
      return { kind: "throttled", error, waitMs: fault.wait_ms, retry, next };
    case "failed": {
      if (error.code === RELAY_OFFLINE) return { kind: "unavailable", error, retry };
      const saysDown = error.message.includes("(HTTP 503)");
      return { kind: "failed", fault: judgeError(error), retryable: fault.retryable, saysDown, retry, next };
    }
  }
}

export function judgeError(error: Failure): StepError {
  return { signature: `judge:${error.code}`, error };
}
