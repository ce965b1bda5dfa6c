import type { Failure } from "../../../../core/contracts/common.ts";
import type { Json } from "../../../../core/json.ts";

/** The endpoint and the judge are limited and paced apart. */
export type Lane = "endpoint" | "scoring";

/** An error that ended a step. Two with one `signature` are the same error. */
export interface Fault {
  lane: Lane;
  signature: string;
  error: Failure;
}

/** How far a result has come. It is stored with the result, and is all that a restart needs. */
export interface Work {
  id: number;
  extra: boolean;
  phase: "send" | "poll" | "score" | "done";
  /** The evaluators that have yet to score the answer. */
  unscored: string[];
  job: Json;
  /** Numbers the `Idempotency-Key`. */
  key: number;
  /** Requests sent, which numbers their records. */
  sent: number;
  /** Used by the present step. */
  retries: number;
  losses: number;
  dueAt: number;
  fault: Fault | null;
  /** It ended in an error once, and someone asked for it again. */
  redone: boolean;
}

export type Outcome =
  /** `unscored` is null while a conversation has more turns. */
  | { kind: "answered"; unscored: string[] | null; replyLength: number }
  | { kind: "pending"; job: Json; waitMs: number }
  | { kind: "scored"; unscored: string[]; fault: Fault | null }
  | { kind: "failed"; fault: Fault; retryable: boolean; replied: boolean; evaluators: string[] }
  | { kind: "throttled"; error: Failure; waitMs: number | null }
  | { kind: "exhausted"; error: Failure }
  /** The Caller went away with the task, so nobody knows what happened to it. */
  | { kind: "lost" };

/** A step that will not be tried again: the call if `evaluators` is empty, else their scores. */
interface Surrender {
  error: Failure;
  evaluators: string[];
}

export interface Advance {
  work: Work;
  surrender: Surrender | null;
}

const MAX_LOSSES = 5;
const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;

const REPEATEDLY_LOST: Failure = {
  code: "interrupted",
  message: `Plumbline was interrupted ${MAX_LOSSES} times while working on this result. Retry the run's errors.`,
};

export function newWork(id: number, extra: boolean): Work {
  const counters = { key: 0, sent: 0, retries: 0, losses: 0, dueAt: 0 };
  return { id, extra, phase: "send", unscored: [], job: null, fault: null, redone: false, ...counters };
}

export function laneOf(work: Work): Lane {
  return work.phase === "score" ? "scoring" : "endpoint";
}

/** `jitter` is a random number from 0 to 1. */
export function advance(before: Work, outcome: Outcome, maxRetries: number, now: number, jitter: number): Advance {
  const work = before.phase === "send" ? { ...before, sent: before.sent + 1, dueAt: 0 } : { ...before, dueAt: 0 };
  const backOff = (tries: number): number =>
    now + Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** tries) * (0.5 + jitter / 2);
  const going = (changes: Partial<Work>): Advance => ({ work: { ...work, ...changes }, surrender: null });
  const stepDone = { retries: 0, losses: 0, job: null };

  switch (outcome.kind) {
    case "answered": {
      const next = outcome.unscored ? toScore(outcome.unscored) : { phase: "send" as const };
      return going({ ...stepDone, ...next, key: work.key + 1 });
    }
    case "scored":
      return going({ ...stepDone, ...toScore(outcome.unscored), fault: work.fault ?? outcome.fault });
    case "pending":
      return going({ phase: "poll", job: outcome.job, dueAt: now + outcome.waitMs, losses: 0 });
    case "throttled":
    case "exhausted":
      return going({ key: work.phase === "send" ? work.key + 1 : work.key });
    case "lost": {
      if (work.losses + 1 < MAX_LOSSES) return going({ losses: work.losses + 1, dueAt: backOff(work.losses) });
      const fault = { lane: laneOf(work), signature: REPEATEDLY_LOST.code, error: REPEATEDLY_LOST };
      return surrender(work, fault, work.unscored);
    }
    case "failed": {
      // With no reply the endpoint may have acted, and the same key lets it see that. A job's id was a reply.
      const key = outcome.replied || work.phase === "poll" ? work.key + 1 : work.key;
      if (!outcome.retryable || work.retries >= maxRetries) {
        return surrender({ ...work, key }, outcome.fault, outcome.evaluators);
      }
      const phase = work.phase === "score" ? "score" : "send";
      return going({ phase, key, job: null, retries: work.retries + 1, dueAt: backOff(work.retries) });
    }
  }
}

/** A finished result, set to redo its call or, if `erroredScores` has any, only those. */
export function redo(work: Work, erroredScores: string[]): Work {
  const phase = erroredScores.length > 0 ? "score" : "send";
  return { ...work, phase, unscored: erroredScores, fault: null, redone: true };
}

function toScore(unscored: string[]): Pick<Work, "phase" | "unscored"> {
  return { phase: unscored.length > 0 ? "score" : "done", unscored };
}

function surrender(work: Work, fault: Fault, evaluators: string[]): Advance {
  const rest = toScore(work.unscored.filter((id) => !evaluators.includes(id)));
  return {
    work: { ...work, ...rest, job: null, retries: 0, losses: 0, fault: work.fault ?? fault },
    surrender: { error: fault.error, evaluators },
  };
}
