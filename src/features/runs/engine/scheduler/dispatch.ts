import { admitsMore, noteCarried, type Size } from "./bulk.ts";
import { earliestStart, noteStart } from "./pace.ts";
import { CALLS_PER_CALLER, type CallerAddress, type State } from "./state.ts";
import type { Lane, Work } from "./work.ts";

export interface Batch {
  caller: CallerAddress;
  works: Work[];
}

/** Scoring goes first, so that under a tight quota results finish rather than pile up. */
export const LANES: Lane[] = ["scoring", "endpoint"];

export function releaseDue(state: State, now: number): void {
  const stillWaiting: Work[] = [];
  for (const work of state.waiting) {
    if (work.dueAt > now) stillWaiting.push(work);
    else if (work.phase === "poll") state.readyPolls.push(work);
    else if (work.phase === "score") state.lanes.scoring.ready.push(work);
    else state.lanes.endpoint.ready.push(work);
  }
  state.waiting = stillWaiting;
}

/** Starts every task that may start now, in one batch for each Caller. */
export function dispatch(state: State, now: number): Batch[] {
  const batches = new Map<string, Batch>();
  const assign = (lane: Lane, work: Work): void => {
    const { callers } = state.lanes[lane];
    // Filling the first Callers keeps batches large and the others asleep.
    const index = callers.findIndex((tasks) => tasks < CALLS_PER_CALLER);
    callers[index] = (callers[index] ?? 0) + 1;
    const batch = batches.get(lane + index) ?? { caller: { lane, index }, works: [] };
    batches.set(lane + index, batch);
    batch.works.push(work);
    const weight = noteCarried(state.bulk, state.held.get(work.id) as Size, lane);
    state.inFlight.set(work.id, { work, caller: batch.caller, weight });
  };

  while (state.readyPolls.length > 0 && admitsMore(state.bulk)) assign("endpoint", state.readyPolls.shift() as Work);
  for (const name of LANES) {
    const lane = state.lanes[name];
    while (hasRoom(state, name) && earliestStart(lane.pace) <= now) {
      lane.open += 1;
      if (isMetered(state, name)) state.allowance.calls -= 1;
      noteStart(lane.pace, now);
      assign(name, lane.ready.shift() as Work);
    }
  }
  return [...batches.values()];
}

/** Whether nothing but pacing keeps the lane's next task from starting. */
export function hasRoom(state: State, name: Lane): boolean {
  const { lanes, allowance, settings } = state;
  if (lanes[name].ready.length === 0 || lanes[name].open >= settings.lanes[name].concurrency) return false;
  if (!admitsMore(state.bulk)) return false;
  if (!isMetered(state, name)) return true;
  return allowance.calls > 0 && sumMetered(state, (lane) => lanes[lane].open) < allowance.open;
}

export function sumMetered(state: State, amount: (lane: Lane) => number): number {
  return amount("endpoint") + (isMetered(state, "scoring") ? amount("scoring") : 0);
}

function isMetered(state: State, lane: Lane): boolean {
  return lane === "endpoint" || state.settings.judged;
}
