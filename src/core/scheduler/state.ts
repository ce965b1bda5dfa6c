import type { Failure } from "../contracts/common.ts";
import { type Allowance, type Lease, type LeaseReply, newAllowance } from "./allowance.ts";
import { type Breaker, newBreaker } from "./breaker.ts";
import { type Lane, type LaneLimits, newLane } from "./lane.ts";
import type { Outcome, Step, Work } from "./step.ts";
import { newSupply, type Supply } from "./supply.ts";

export interface Workload {
  /** By name. Under a tight quota the first is served first. */
  lanes: Record<string, LaneLimits>;
  /** Parts of the work that must be asked for. 0 if all of it is stored already. */
  chunks: number;
}

export interface CallerAddress {
  lane: string;
  index: number;
}

/** A slot that a piece of work keeps between its steps, and the Caller that it is pinned to. */
export interface Hold {
  lane: string;
  index: number | null;
}

export interface Started<Data> {
  work: Work<Data>;
  caller: CallerAddress;
  startedAt: number;
  /** Its share of the memory budget. */
  weight: number;
}

/** Nothing here is stored: after a restart it is rebuilt from each piece's own `Work`. */
export interface State<Data> {
  stopped: boolean;
  /** All work in memory, whether ready, waiting or in flight, with the characters that its next step carries. */
  sizes: Map<number, number>;
  lanes: Map<string, Lane<Data>>;
  holds: Map<number, Hold>;
  waiting: Work<Data>[];
  inFlight: Map<number, Started<Data>>;
  charactersInFlight: number;
  supply: Supply;
  allowance: Allowance;
  breaker: Breaker;
  /** Some work ended without an error before this start. */
  workedBefore: boolean;
  /** The errors that may pass have had their one more try. */
  swept: boolean;
}

/** Unfinished work, as storage gives it. */
export interface Pending<Data> {
  work: Work<Data>;
  size: number;
  /** The same has failed before, so that its failure is no sign of an outage. */
  likelyToFail?: boolean;
}

export interface PendingPage<Data> {
  pending: Pending<Data>[];
  cursor: number;
  more: boolean;
}

/** A step's outcome, and what is to be stored with it, which the scheduler only passes on. */
export interface Report<Data, Changes> {
  id: number;
  outcome: Outcome<Data>;
  changes: Changes | null;
}

export interface Save<Data, Changes> {
  work: Work<Data>;
  /** A step that will not be tried again. */
  gaveUp: { step: Step<Data>; error: Failure } | null;
  changes: Changes | null;
}

export type Event<Data, Changes> =
  | { type: "tick" }
  | { type: "admitted"; chunks: number }
  | ({ type: "loaded" } & PendingPage<Data>)
  | { type: "reopened"; any: boolean }
  | { type: "leased"; reply: LeaseReply }
  | { type: "reported"; reports: Report<Data, Changes>[] }
  | { type: "pause"; reason: Failure };

/** Storage answers at once: `save` with a `tick`, `load` with `loaded` and `reopen` with `reopened`. */
export type Effect<Data, Changes> =
  | { type: "save"; saves: Save<Data, Changes>[] }
  | { type: "load"; after: number; limit: number }
  | { type: "reopen"; lanes: string[] }
  | { type: "dispatch"; caller: CallerAddress; works: Work<Data>[] }
  | { type: "ask_for_chunk"; index: number }
  | { type: "lease"; lease: Lease }
  | { type: "wake"; at: number }
  | { type: "paused"; reason: Failure }
  | { type: "drained" };

export interface Restored<Data> {
  admitted: number;
  workedBefore: boolean;
  watchForRepeatedError: boolean;
  /** Work that holds a slot has it from the start, wherever its row is. */
  holders: Pending<Data>[];
}

export function newState<Data>({ lanes, chunks }: Workload, restored: Restored<Data>): State<Data> {
  const state: State<Data> = {
    stopped: false,
    sizes: new Map(),
    lanes: new Map(Object.entries(lanes).map(([name, limits]) => [name, newLane(name, limits)])),
    holds: new Map(),
    waiting: [],
    inFlight: new Map(),
    charactersInFlight: 0,
    supply: newSupply(chunks, restored.admitted),
    allowance: newAllowance(),
    breaker: newBreaker(restored.watchForRepeatedError),
    workedBefore: restored.workedBefore,
    swept: false,
  };
  for (const { work, size } of restored.holders) {
    state.sizes.set(work.id, size);
    // It has waited through the restart.
    state.waiting.push({ ...work, dueAt: 0 });
    if (work.step.holds) takeHold(state, work.id, { lane: work.step.holds.lane, index: null });
  }
  return state;
}

export function laneNamed<Data>({ lanes }: State<Data>, name: string | null): Lane<Data> {
  const lane = lanes.get(name ?? "");
  if (!lane) throw new Error(`A step names the lane ${name}, which its workload lacks.`);
  return lane;
}

export function takeHold<Data>(state: State<Data>, id: number, hold: Hold): void {
  state.holds.set(id, hold);
  occupy(laneNamed(state, hold.lane), hold.index, 1);
}

/** Takes a slot of the lane and a place at one of its Callers, or with -1 gives them back. */
export function occupy<Data>(lane: Lane<Data>, caller: number | null, change: 1 | -1): void {
  lane.open += change;
  if (caller !== null) lane.callers[caller] = (lane.callers[caller] ?? 0) + change;
}

export function dropHold<Data>(state: State<Data>, id: number): void {
  const hold = state.holds.get(id);
  if (hold) occupy(laneNamed(state, hold.lane), hold.index, -1);
  state.holds.delete(id);
}
