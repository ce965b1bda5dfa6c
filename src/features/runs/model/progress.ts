import type { Json } from "../../../core/json.ts";
import { newWork, type Step, type Work } from "../../../core/scheduler/step.ts";

/** The endpoint, the judge and a team's own scorers are limited and paced apart. */
export type LaneName = "endpoint" | "scoring" | "scorer";

/** The kinds of step that a result goes through, and their lanes. `STEPS` has the code of each. */
const LANE_OF = {
  send: "endpoint",
  poll: "endpoint",
  simulate: "scoring",
  close: "endpoint",
  score: "scoring",
  scorer: "scorer",
} as const satisfies Record<string, LaneName>;

export type Phase = keyof typeof LANE_OF;

/** How far a result has come. To the scheduler it is a step's opaque data. */
export interface Progress {
  phase: Phase | "done";
  /** The evaluators that have yet to score the answer. */
  unscored: string[];
  job: Json;
  /** Numbers the `Idempotency-Key`. */
  key: number;
  /** Requests sent, which numbers their records. */
  sent: number;
  /** Set while the conversation has a session to close, or one that a Caller's connection holds. */
  session?: "open" | "connected";
  /** How often its session was closed midway, which numbers the conversation's id. */
  restarts?: number;
  /** The turns that are stored belong to a session that is gone. */
  startsOver?: boolean;
  /** What a simulated user has written and is yet to be answered. Its opening stays, for a session that starts again. */
  user?: { opening?: string; next?: string; ended?: true };
  /** Of the turn that was last sent, for a connector that reads the system's trace. */
  trace?: string;
}

export type ResultWork = Work<Progress>;

/** As a result's row holds it. */
type StoredWork = Progress & Partial<Omit<ResultWork, "step">>;

const UNSTARTED: Progress = { phase: "send", unscored: [], job: null, key: 0, sent: 0 };
/** More than any lane allows. */
const NO_RETRY_LEFT = 1_000;

export function stepFor(data: Progress): Step<Progress> {
  if (data.phase === "done") return { lane: null, data };
  const lane = LANE_OF[data.phase];
  if (data.phase !== "poll" && !data.session) return { lane, data };
  const free = data.phase === "poll" || data.phase === "close";
  return { lane, data, holds: { lane: "endpoint", pinned: data.session === "connected" }, free };
}

export function isScoring({ phase }: Progress): boolean {
  return phase === "score" || phase === "scorer";
}

export function toScoring(progress: Progress, unscored: string[]): Step<Progress> {
  return stepFor({
    ...progress,
    phase: unscored.length > 0 ? "score" : "done",
    unscored,
    job: null,
    session: undefined,
  });
}

/** A result that no step has touched has nothing stored. */
export function readWork(id: number, json: string | null): ResultWork {
  if (json === null) return newWork(id, stepFor(UNSTARTED));
  const stored: StoredWork = JSON.parse(json);
  const {
    id: _id,
    dueAt = 0,
    retries = 0,
    losses = 0,
    fault = null,
    transientIn = null,
    redone = false,
    ...data
  } = stored;
  return { id, step: stepFor(data), dueAt, retries, losses, fault, transientIn, redone };
}

/** What is as `readWork` assumes is left out, since every result keeps this. */
export function writeWork({ id: _id, step, ...counters }: ResultWork): string {
  const phase = step.lane === null ? "done" : step.data.phase;
  const unusual = Object.entries(counters).filter(([, value]) => value);
  return JSON.stringify({ ...step.data, phase, ...Object.fromEntries(unusual) });
}

export function workToScore(id: number, evaluators: string[]): ResultWork {
  return newWork(id, stepFor({ ...UNSTARTED, phase: "score", unscored: evaluators }));
}

/** A finished result whose simulated user has yet to open its conversation, should it be redone. */
export function workOfFailedUser(id: number): ResultWork {
  return newWork(id, stepFor({ ...UNSTARTED, phase: "done", user: {} }));
}

/** A finished result, set to redo its call or, if `erroredScores` has any, only those. `once` allows no retry. */
export function redo({ id, step }: ResultWork, erroredScores: string[], once: boolean): ResultWork {
  // Where a simulated user failed, the scores errored for want of an answer.
  const unscored = step.data.user && !step.data.user.ended ? [] : erroredScores;
  const phase = unscored.length > 0 ? "score" : "send";
  const work = newWork(id, stepFor({ ...step.data, phase, unscored, job: null, session: undefined }));
  return { ...work, redone: true, retries: once ? NO_RETRY_LEFT : 0 };
}
