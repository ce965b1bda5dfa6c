import type { Failure } from "../../../../core/contracts/common.ts";
import type { ResultsChange, ReviewChange, RunConclusion, RunState } from "../../model/run-state.ts";

/** What a run does that takes time. One is under way at a time, and any may fail or be cut off. */
export type Job = "stop_callers" | "release_quota" | "conclude" | "publish";

/** What a person asks of a run. */
export type Command =
  | { type: "cancel" }
  | { type: "resume" }
  | { type: "retry"; hasErrors: boolean }
  | { type: "approve"; redoesErrors: boolean }
  | { type: "review"; changes: ReviewChange[] };

export type JobEnd = { type: "job_done" } | { type: "job_failed" } | Concluded;

export interface Concluded {
  type: "concluded";
  conclusion: RunConclusion;
  /** How many the run has made so far. */
  extraAttempts: number;
  /** A variant that loses is no alarm. */
  isVariant: boolean;
}

export type Event =
  | Command
  | JobEnd
  /** The object has started, or is being read. */
  | { type: "wake" }
  | { type: "alarm" }
  | { type: "cases_arrived" }
  | { type: "pause"; reason: Failure }
  | { type: "delete" }
  | { type: "done" }
  /** Storage or the scheduler failed. What is stored is whole, and the run goes on from it. */
  | { type: "broke" }
  // From the scheduler.
  | { type: "progressed" }
  | { type: "paused"; reason: Failure }
  | { type: "drained" };

/** To be carried out in order. `store` is all or nothing. It and `start_scheduler` are answered with `done`. */
export type Effect =
  | { type: "store"; state: RunState; results?: ResultsChange }
  | { type: "start_scheduler" }
  | { type: "stop_scheduler" }
  | { type: "pause_scheduler"; reason: Failure }
  | { type: "alarm"; isSet: boolean }
  | { type: "begin"; job: Job }
  /** Nothing is left to do for now, but for the calls themselves. */
  | { type: "idle" };

/** What only this instance of the run's object knows. A new one starts from `newMemory`. */
export interface Memory {
  /** The embedded command that hosts it, if one does. */
  host: string | null;
  scheduler: "none" | "live" | "drained";
  /** Calls from before a restart or a stop may still be open. */
  strayCalls: boolean;
  holdsQuota: boolean;
  /** With the state that it began from. */
  job: { name: Job; from: RunState } | null;
  alarmIsSet: boolean;
  /** Something has failed, and is not tried again until the run is next woken. */
  resting: boolean;
  faults: number;
  deleted: boolean;
}

export function newMemory({ status, unpublished }: RunState, host: string | null): Memory {
  // A run that has ended stops its Callers before it publishes that.
  const strayCalls = status === "running" || status === "paused" || unpublished > 0;
  const flags = { holdsQuota: false, alarmIsSet: false, resting: false, deleted: false };
  return { host, scheduler: "none", strayCalls, job: null, faults: 0, ...flags };
}
