import type { EventType } from "../../../core/contracts/automation.ts";
import type { Failure } from "../../../core/contracts/common.ts";
import type { Run, RunStatus } from "../../../core/contracts/run.ts";
import type { Review } from "../../../core/contracts/score.ts";
import type { Figures, Verdict, Wave } from "../../../core/contracts/verdict.ts";

/** What is stored of a run's life. */
export interface RunState {
  status: RunStatus;
  pauseReason: Failure | null;
  /** The embedded command that may advance the run. */
  owner: string | null;
  asking?: Run["progress"]["asking"];
  conclusion: { verdict: Verdict; figures: Figures } | null;
  /** A review or an approval has come since the conclusion. */
  outdated: boolean;
  revision: number;
  /** Events that have yet to reach the outbox, and the number of changes that D1's summary lacks. */
  events: { id: string; type: EventType }[];
  unpublished: number;
  finishedAt: string | null;
  reviewedAt?: string;
}

/** A verdict, or the extra attempts to make first. */
export type RunConclusion = NonNullable<RunState["conclusion"]> | { ask: Wave };

/** `review: null` withdraws it. */
export interface ReviewChange {
  result: number;
  evaluator: string;
  review: Omit<Review, "machine"> | null;
}

/** What is done to a run's results from outside the scheduler. */
export type ResultsChange =
  | { type: "redo_errors"; onlyExtra: boolean }
  | { type: "add_attempts"; wave: Wave }
  | { type: "drop_unmade_attempts" }
  | { type: "review"; changes: ReviewChange[] };

export function newRunState(owner: string | null): RunState {
  const unpublished = { events: [], unpublished: 0 };
  const unconcluded = { conclusion: null, outdated: false, finishedAt: null };
  return { status: "queued", pauseReason: null, owner, revision: 0, ...unconcluded, ...unpublished };
}
