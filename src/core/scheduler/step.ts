import type { Failure } from "../contracts/common.ts";

/** What is to be done next for a piece of work. The scheduler never looks into `data`. */
export interface Step<Data> {
  /** `null` once nothing is left to do. */
  lane: string | null;
  data: Data;
  /**
   * An earlier step left something open in that lane, such as a job or a session, and the work keeps its slot there.
   * If `pinned`, it is open in one Caller, which gets all of the work's steps in that lane.
   */
  holds?: { lane: string; pinned: boolean };
  /** It only looks after what the work holds, as a status request does, and so is neither paced nor metered. */
  free?: boolean;
}

/** An error that ended a step. Two with one `signature` are the same error. */
export interface StepError {
  signature: string;
  error: Failure;
  /** Set if one answer in that lane shows that the error does not come every time. */
  lane?: string;
}

/** A piece of work and how far it has come. It is stored after each step, and is all that a restart needs. */
export interface Work<Data> {
  id: number;
  step: Step<Data>;
  dueAt: number;
  /** Used by the present step. Steps that hold something share theirs, since a failure takes them all back. */
  retries: number;
  losses: number;
  /** The first error that it met for good. */
  fault: StepError | null;
  /** The lane of a step that was given up on an error that may pass. */
  transientIn: string | null;
  /** It ended in an error once, and is being done again. */
  redone: boolean;
}

/** `retry` is the step to take if there is another try, and `next` the one after giving up. */
export type Outcome<Data> =
  | Advanced<Data>
  | { kind: "failed"; fault: StepError; retryable: boolean; saysDown?: boolean; retry: Step<Data>; next: Step<Data> }
  | { kind: "throttled"; error: Failure; waitMs: number | null; retry: Step<Data>; next: Step<Data> }
  /** The way is down, as when a relay is away. The lane waits, with `error` as its reason. */
  | { kind: "unavailable"; error: Failure; retry: Step<Data> }
  /** Only a person can mend it, so all work pauses. */
  | { kind: "exhausted"; error: Failure; retry: Step<Data> }
  /** The Caller went away with the step, so nobody knows what happened to it. */
  | { kind: "lost" };

export interface Advanced<Data> {
  kind: "advanced";
  next: Step<Data>;
  waitMs?: number;
  /** It made no call, and so says nothing of how its lane is doing. */
  local?: boolean;
  /** A part of it ended in an error, which it has recorded itself. */
  fault?: StepError | null;
  /** In characters: what the call brought back, and what the next step carries to its Caller if that has changed. */
  received?: number;
  carries?: number;
}

export function newWork<Data>(id: number, step: Step<Data>): Work<Data> {
  return { id, step, dueAt: 0, retries: 0, losses: 0, fault: null, transientIn: null, redone: false };
}
