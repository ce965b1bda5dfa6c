import type { Failure } from "../../../../core/contracts/common.ts";
import { type Allowance, type Lease, type LeaseReply, newAllowance } from "./allowance.ts";
import { type Breaker, newBreaker } from "./breaker.ts";
import { type Bulk, newBulk, type Size } from "./bulk.ts";
import { newPace, type Pace } from "./pace.ts";
import { newSupply, type Supply } from "./supply.ts";
import type { Advance, Lane, Outcome, Work } from "./work.ts";

/** Cloudflare lets an object wait for six connections and silently holds the seventh; one is kept for R2. */
export const CALLS_PER_CALLER = 5;

export interface Settings {
  lanes: Record<Lane, { concurrency: number; maxRetries: number }>;
  /** Without a judge, scoring calls nobody and so needs no quota. */
  judged: boolean;
  chunks: number;
}

export interface CallerAddress {
  lane: Lane;
  index: number;
}

export interface LaneState {
  ready: Work[];
  /** Tasks in flight and, at the endpoint, jobs that are open between their status requests. */
  open: number;
  /** Tasks in flight at each Caller. */
  callers: number[];
  pace: Pace;
}

/** Nothing here is stored: after a restart it is rebuilt from the results' own `Work`. */
export interface State {
  settings: Settings;
  stopped: boolean;
  /** Every result in memory, which is ready, waiting or in flight. */
  held: Map<number, Size>;
  lanes: Record<Lane, LaneState>;
  readyPolls: Work[];
  waiting: Work[];
  inFlight: Map<number, { work: Work; caller: CallerAddress; weight: number }>;
  bulk: Bulk;
  supply: Supply;
  allowance: Allowance;
  breaker: Breaker;
}

/** An unfinished result, as storage gives it. */
export interface Pending {
  work: Work;
  size: Size;
}

/** A task's outcome, and what is to be stored with it, which the scheduler only passes on. */
export interface Report<Changes> {
  id: number;
  outcome: Outcome;
  changes: Changes | null;
}

export interface Save<Changes> extends Advance {
  changes: Changes | null;
}

export type Event<Changes> =
  | { type: "tick" }
  | { type: "admitted"; chunks: number }
  | { type: "loaded"; pending: Pending[]; cursor: number; more: boolean }
  | { type: "leased"; reply: LeaseReply }
  | { type: "reported"; reports: Report<Changes>[] }
  | { type: "pause"; reason: Failure };

/** To be carried out in order: a save comes before the dispatch that takes its slot. */
export type Effect<Changes> =
  | { type: "save"; saves: Save<Changes>[] }
  | { type: "dispatch"; caller: CallerAddress; works: Work[] }
  | { type: "load"; after: number; limit: number }
  | { type: "ask_for_chunk"; index: number }
  | { type: "lease"; lease: Lease }
  | { type: "wake"; at: number }
  | { type: "paused"; reason: Failure }
  | { type: "drained" };

export interface Restored {
  admitted: number;
  /** Off once any result has ended without an error. */
  watchForRepeatedError: boolean;
  /** Jobs hold their slots from the start, wherever their rows are. */
  openJobs: Pending[];
}

export function callerCount(concurrency: number): number {
  return Math.ceil(concurrency / CALLS_PER_CALLER);
}

export function newState(settings: Settings, { admitted, watchForRepeatedError, openJobs }: Restored): State {
  const lane = (name: Lane, open: number): LaneState => {
    const callers = new Array<number>(callerCount(settings.lanes[name].concurrency)).fill(0);
    return { ready: [], open, callers, pace: newPace() };
  };
  return {
    settings,
    stopped: false,
    held: new Map(openJobs.map(({ work, size }) => [work.id, size])),
    lanes: { endpoint: lane("endpoint", openJobs.length), scoring: lane("scoring", 0) },
    readyPolls: [],
    waiting: openJobs.map(({ work }) => work),
    inFlight: new Map(),
    bulk: newBulk(),
    supply: newSupply(settings.chunks, admitted),
    allowance: newAllowance(),
    breaker: newBreaker(watchForRepeatedError),
  };
}
