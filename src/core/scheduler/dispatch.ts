import { CALLS_PER_CALLER, type Lane } from "./lane.ts";
import { admitsMore, noteCarried } from "./memory-budget.ts";
import { noteProbe, probeIndex } from "./outage.ts";
import { earliestStart, noteStart } from "./pace.ts";
import { type CallerAddress, dropHold, laneNamed, occupy, type State } from "./state.ts";
import type { Work } from "./step.ts";

export interface Batch<Data> {
  caller: CallerAddress;
  works: Work<Data>[];
}

export function enqueue<Data>(state: State<Data>, work: Work<Data>, first: boolean): void {
  const lane = laneNamed(state, work.step.lane);
  if (state.holds.has(work.id)) lane.continuing.push(work);
  else if (first) lane.ready.unshift(work);
  else lane.ready.push(work);
}

export function releaseDue<Data>(state: State<Data>, now: number): void {
  const stillWaiting: Work<Data>[] = [];
  for (const work of state.waiting) {
    if (work.dueAt > now) stillWaiting.push(work);
    else enqueue(state, work, true);
  }
  state.waiting = stillWaiting;
}

/** Starts every step that may start now, in one batch for each Caller. */
export function dispatch<Data>(state: State<Data>, now: number): Batch<Data>[] {
  const batches = new Map<string, Batch<Data>>();
  for (const lane of state.lanes.values()) {
    for (let work = takeNext(state, lane, now); work; work = takeNext(state, lane, now)) {
      const caller = start(state, lane, work, now);
      const key = `${caller.index}:${caller.lane}`;
      const batch = batches.get(key) ?? { caller, works: [] };
      batches.set(key, batch);
      batch.works.push(work);
    }
  }
  return [...batches.values()];
}

/** When the lane's next call may start, if nothing but time keeps it from starting. */
export function nextStartAt<Data>(state: State<Data>, lane: Lane<Data>): number {
  const [first] = lane.ready;
  const hasRoomFor = (work: Work<Data>): boolean => hasRoom(state, lane, work);
  return lane.continuing.some(hasRoomFor) || (first && hasRoomFor(first)) ? opensAt(lane) : Number.POSITIVE_INFINITY;
}

export function sumMetered<Data>({ lanes }: State<Data>, amount: (lane: Lane<Data>) => number): number {
  let sum = 0;
  for (const lane of lanes.values()) if (lane.metered) sum += amount(lane);
  return sum;
}

function opensAt<Data>({ pace, health }: Lane<Data>): number {
  return Math.max(earliestStart(pace), health.outage?.nextProbeAt ?? 0);
}

function takeNext<Data>(state: State<Data>, lane: Lane<Data>, now: number): Work<Data> | undefined {
  const isOpen = opensAt(lane) <= now;
  const index = lane.continuing.findIndex((work) => (isOpen || work.step.free) && hasRoom(state, lane, work));
  if (index >= 0) return lane.continuing.splice(index, 1)[0];
  const [first] = lane.ready;
  if (!isOpen || !first || !hasRoom(state, lane, first)) return undefined;
  return lane.ready.splice(probeIndex(lane.health, lane.ready), 1)[0];
}

function hasRoom<Data>(state: State<Data>, lane: Lane<Data>, { id, step }: Work<Data>): boolean {
  const { allowance } = state;
  const hold = state.holds.get(id);
  if (!admitsMore(state, lane) || (hold?.lane !== lane.name && lane.open >= lane.concurrency)) return false;
  if (!lane.metered || step.free) return true;
  // Work that holds a slot has its share of the quota, and would otherwise wait for itself.
  return allowance.calls > 0 && (hold !== undefined || sumMetered(state, ({ open }) => open) < allowance.open);
}

function start<Data>(state: State<Data>, lane: Lane<Data>, work: Work<Data>, now: number): CallerAddress {
  const hold = state.holds.get(work.id);
  const heldHere = hold?.lane === lane.name ? hold : null;
  if (heldHere) dropHold(state, work.id);
  // Filling the first Callers keeps batches large and the others asleep.
  const index = heldHere?.index ?? lane.callers.findIndex((calls) => calls < CALLS_PER_CALLER);
  const caller = { lane: lane.name, index };
  occupy(lane, index, 1);
  if (!work.step.free) {
    if (lane.metered) state.allowance.calls -= 1;
    if (lane.health.outage) noteProbe(lane.health.outage);
    noteStart(lane.pace, now);
  }
  state.inFlight.set(work.id, { work, caller, startedAt: now, weight: noteCarried(state, lane, work.id) });
  return caller;
}
