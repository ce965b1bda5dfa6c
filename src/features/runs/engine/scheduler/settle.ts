import type { Failure } from "../../../../core/contracts/common.ts";
import { noteFinished } from "./breaker.ts";
import { noteReturned, type Size } from "./bulk.ts";
import { noteAccepted, noteRefused } from "./pace.ts";
import type { LaneState, Report, Save, State } from "./state.ts";
import { advance, type Lane, laneOf, type Outcome, type Work } from "./work.ts";

const LONGEST_WAIT_MS = 10 * 60_000;
const PARTY: Record<Lane, string> = { endpoint: "The endpoint", scoring: "The judge" };

export interface Settled<Changes> {
  saves: Save<Changes>[];
  pause: Failure | null;
}

/** Takes in finished tasks: frees their slots, and lines each result up for its next step. */
export function settle<Changes>(
  state: State,
  reports: Report<Changes>[],
  now: number,
  jitter: number,
): Settled<Changes> {
  const settled: Settled<Changes> = { saves: [], pause: null };
  for (const { id, outcome, changes } of reports) {
    const task = state.inFlight.get(id);
    if (!task) continue;
    const { lane: name, index } = task.caller;
    const lane = state.lanes[name];
    // Results that failed together would otherwise retry together.
    const ownJitter = (jitter + id * 0.618) % 1;
    const step = advance(task.work, outcome, state.settings.lanes[name].maxRetries, now, ownJitter);

    state.inFlight.delete(id);
    lane.callers[index] = (lane.callers[index] ?? 1) - 1;
    if (step.work.phase !== "poll") lane.open -= 1;
    noteReturned(state.bulk, task.weight, outcome);
    if (outcome.kind === "answered") {
      state.breaker.answered = true;
      (state.held.get(id) as Size).reply = outcome.replyLength;
    }
    const pause = pace(lane, name, outcome, now);
    settled.pause ??= pause;
    if (outcome.kind === "throttled" && !pause) step.work.dueAt = lane.pace.blockedUntil;
    lineUp(state, step.work, name);

    const samePoll = task.work.phase === "poll" && outcome.kind === "pending";
    if (!samePoll) settled.saves.push({ ...step, changes });
  }
  return settled;
}

function lineUp(state: State, work: Work, from: Lane): void {
  if (work.phase === "done") {
    state.held.delete(work.id);
    noteFinished(state.breaker, work);
    // Storing an extra attempt may add the next one.
    if (work.extra) state.supply.mayHaveRows = true;
  } else if (work.dueAt > 0) {
    state.waiting.push(work);
  } else if (laneOf(work) === from) {
    // A conversation's next turn goes before new cases, so that the endpoint has few conversations open.
    state.lanes[from].ready.unshift(work);
  } else {
    state.lanes[laneOf(work)].ready.push(work);
  }
}

/** Returns why the run must pause, if it must. */
function pace({ pace }: LaneState, lane: Lane, outcome: Outcome, now: number): Failure | null {
  if (outcome.kind === "exhausted") {
    return { code: outcome.error.code, message: `${PARTY[lane]} takes no more calls. ${outcome.error.message}` };
  }
  if (outcome.kind !== "throttled") {
    if (outcome.kind !== "lost") noteAccepted(pace);
    return null;
  }
  if (outcome.waitMs !== null && outcome.waitMs > LONGEST_WAIT_MS) {
    const minutes = Math.ceil(outcome.waitMs / 60_000);
    const message = `${PARTY[lane]} asked for a wait of ${minutes} minutes (Retry-After). Resume the run after that. ${outcome.error.message}`;
    return { code: "wait_too_long", message };
  }
  noteRefused(pace, now, outcome.waitMs);
  if (now - (pace.refusedSince ?? now) < LONGEST_WAIT_MS) return null;
  const message = `${PARTY[lane]} has refused every call for 10 minutes. Resume the run once it has room. ${outcome.error.message}`;
  return { code: "rate_limited", message };
}
