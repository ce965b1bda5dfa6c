import type { Failure } from "../contracts/common.ts";
import { advance } from "./advance.ts";
import { noteFinished } from "./breaker.ts";
import { diagnose } from "./diagnose.ts";
import { enqueue } from "./dispatch.ts";
import { noteReturned } from "./memory-budget.ts";
import { dropHold, laneNamed, occupy, type Report, type Save, type Started, type State, takeHold } from "./state.ts";
import type { Work } from "./step.ts";

export interface Settled<Data, Changes> {
  saves: Save<Data, Changes>[];
  pause: Failure | null;
}

/** Takes in finished steps: frees their slots, and lines each piece of work up for its next step. */
export function settle<Data, Changes>(
  state: State<Data>,
  reports: Report<Data, Changes>[],
  now: number,
  random: number,
): Settled<Data, Changes> {
  const settled: Settled<Data, Changes> = { saves: [], pause: null };
  for (const { id, outcome, changes } of reports) {
    const started = state.inFlight.get(id);
    if (!started) continue;
    const lane = laneNamed(state, started.caller.lane);
    state.inFlight.delete(id);
    noteReturned(state, lane, started.weight, outcome);
    if (outcome.kind === "advanced" && outcome.carries) state.sizes.set(id, outcome.carries);

    const diagnosis = diagnose(state, lane, started, outcome, now);
    // Work that failed together would otherwise retry together.
    const jitter = (random + id * 0.618) % 1;
    const { work, gaveUp } = advance(started.work, outcome, diagnosis, { maxRetries: lane.maxRetries, now, jitter });
    const heldBack = diagnosis.blame === "lane" ? diagnosis : null;
    settled.pause ??= heldBack?.pause ?? null;
    // Nothing else would make a free step wait with its lane.
    if (heldBack && !heldBack.pause && work.step.free) work.dueAt = Math.max(lane.pace.blockedUntil, now + 1_000);
    passSlotOn(state, started, work);

    if (work.step.lane === null) finish(state, work);
    else if (work.dueAt > now) state.waiting.push(work);
    // A conversation's next turn goes before new cases, so that the endpoint has few conversations open.
    else enqueue(state, work, heldBack?.first ?? work.step.lane === lane.name);

    const isStillWaiting = outcome.kind === "advanced" && started.work.step.free && work.step.free;
    if (!isStillWaiting) settled.saves.push({ work, gaveUp, changes });
  }
  return settled;
}

function passSlotOn<Data>(state: State<Data>, { caller }: Started<Data>, { id, step }: Work<Data>): void {
  occupy(laneNamed(state, caller.lane), caller.index, -1);
  if (step.holds?.lane === caller.lane) {
    dropHold(state, id);
    takeHold(state, id, { lane: caller.lane, index: step.holds.pinned ? caller.index : null });
  } else if (step.holds?.lane !== state.holds.get(id)?.lane) {
    dropHold(state, id);
  }
}

function finish<Data>(state: State<Data>, work: Work<Data>): void {
  state.sizes.delete(work.id);
  noteFinished(state.breaker, work);
  for (const { health, refusals } of state.lanes.values()) {
    health.failing.delete(work.id);
    refusals.delete(work.id);
  }
}
