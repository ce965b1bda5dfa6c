import type { Failure } from "../contracts/common.ts";
import type { Diagnosis } from "./diagnose.ts";
import type { Save } from "./state.ts";
import type { Outcome, Step, StepError, Work } from "./step.ts";

export type Advance<Data> = Omit<Save<Data, never>, "changes">;

const MAX_LOSSES = 5;
const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;

const REPEATEDLY_LOST: Failure = {
  code: "interrupted",
  message: `Plumbline was interrupted ${MAX_LOSSES} times while working on this result. Retry the run's errors.`,
};

/** The work as it stands after an outcome. `jitter` is a random number from 0 to 1. */
export function advance<Data>(
  work: Work<Data>,
  outcome: Outcome<Data>,
  diagnosis: Diagnosis,
  { maxRetries, now, jitter }: { maxRetries: number; now: number; jitter: number },
): Advance<Data> {
  const backoff = (tries: number): number => Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** tries);
  const afterBackoff = (tries: number): number => now + backoff(tries) * (0.5 + jitter / 2);
  const going = (changes: Partial<Work<Data>>): Advance<Data> => ({
    work: { ...work, dueAt: 0, ...changes },
    gaveUp: null,
  });
  const giveUp = (fault: StepError, step: Step<Data>, transientIn = work.transientIn): Advance<Data> => ({
    work: { ...work, step, dueAt: 0, retries: 0, losses: 0, fault: work.fault ?? fault, transientIn },
    gaveUp: { step: work.step, error: fault.error },
  });

  switch (outcome.kind) {
    case "advanced": {
      const { next, waitMs, fault = null } = outcome;
      return going({
        step: next,
        dueAt: waitMs ? now + waitMs : 0,
        retries: next.holds ? work.retries : 0,
        losses: next.holds?.pinned ? work.losses : 0,
        fault: work.fault ?? fault,
      });
    }
    case "lost":
      if (work.losses + 1 < MAX_LOSSES) return going({ losses: work.losses + 1, dueAt: afterBackoff(work.losses) });
      return giveUp({ signature: REPEATEDLY_LOST.code, error: REPEATEDLY_LOST }, { lane: null, data: work.step.data });
    case "failed":
      if (diagnosis.blame === "lane") return going({ step: outcome.retry });
      if (!outcome.retryable) return giveUp(outcome.fault, outcome.next);
      if (work.retries >= maxRetries) return giveUp(outcome.fault, outcome.next, work.step.lane);
      return going({ step: outcome.retry, retries: work.retries + 1, dueAt: afterBackoff(work.retries) });
    case "throttled": {
      if (diagnosis.blame !== "refused") return going({ step: outcome.retry });
      const { times, hopeless } = diagnosis;
      if (!hopeless)
        return going({ step: outcome.retry, dueAt: now + Math.max(outcome.waitMs ?? 0, backoff(times - 1)) });
      const { code, message } = outcome.error;
      const error = { code, message: `This call was refused ${times} times, while others were accepted. ${message}` };
      return giveUp({ signature: code, error }, outcome.next);
    }
    case "unavailable":
    case "exhausted":
      return going({ step: outcome.retry });
  }
}
