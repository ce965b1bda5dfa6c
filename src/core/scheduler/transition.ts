import type { Failure } from "../contracts/common.ts";
import { askForLease, nextLeaseAt, noteLease } from "./allowance.ts";
import { tripped } from "./breaker.ts";
import { dispatch, enqueue, nextStartAt, releaseDue, sumMetered } from "./dispatch.ts";
import { settle } from "./settle.ts";
import type { Effect, Event, Pending, State } from "./state.ts";
import { lacksChunk, noteAdmitted, noteAsk, PAGE, QUEUE_SILENT, WINDOW } from "./supply.ts";

/**
 * The whole of scheduling. It reads no clock and does no I/O, so a test can replay any order of events.
 * `state` is updated in place, since copying it for every answer would cost more than the answer does.
 */
export function transition<Data, Changes>(
  state: State<Data>,
  event: Event<Data, Changes>,
  now: number,
  random: number,
): Effect<Data, Changes>[] {
  const { supply } = state;
  switch (event.type) {
    case "tick":
      break;
    case "pause":
      return pause(state, event.reason);
    case "admitted":
      noteAdmitted(supply, event.chunks);
      break;
    case "leased":
      noteLease(state.allowance, event.reply, now);
      break;
    case "loaded":
      Object.assign(supply, { cursor: event.cursor, mayHaveRows: event.more });
      for (const pending of event.pending) if (!state.sizes.has(pending.work.id)) takeIn(state, pending, now);
      break;
    case "reopened":
      if (event.any) Object.assign(supply, { cursor: -1, mayHaveRows: true });
      break;
    case "reported": {
      // Even after a pause, what comes back is stored: those calls have been paid for.
      const settled = settle(state, event.reports, now, random);
      const paused = settled.pause ? pause<Data, Changes>(state, settled.pause) : [];
      // A slot is used again only once that is done.
      if (settled.saves.length > 0) return [{ type: "save", saves: settled.saves }, ...paused];
    }
  }
  return proceed(state, now);
}

function takeIn<Data>(state: State<Data>, { work, size, likelyToFail }: Pending<Data>, now: number): void {
  state.sizes.set(work.id, size);
  if (likelyToFail) for (const { health } of state.lanes.values()) health.failing.add(work.id);
  if (work.dueAt > now) state.waiting.push(work);
  else enqueue(state, work, false);
}

function pause<Data, Changes>(state: State<Data>, reason: Failure): Effect<Data, Changes>[] {
  if (state.stopped) return [];
  state.stopped = true;
  return [{ type: "paused", reason }];
}

function proceed<Data, Changes>(state: State<Data>, now: number): Effect<Data, Changes>[] {
  if (state.stopped) return [];
  const repeatedError = tripped(state.breaker, (lane) => state.lanes.get(lane)?.answered === true);
  if (repeatedError) return state.inFlight.size === 0 ? pause(state, repeatedError) : [];

  const { supply, allowance, sizes } = state;
  const wantsWork = sizes.size < WINDOW;
  if (wantsWork && supply.mayHaveRows) return [{ type: "load", after: supply.cursor, limit: PAGE }];
  if (sizes.size === 0 && !lacksChunk(supply)) return end(state);

  const asksForChunk = wantsWork && lacksChunk(supply) && supply.askAgainAt <= now;
  if (asksForChunk && !noteAsk(supply, now)) return pause(state, QUEUE_SILENT);
  releaseDue(state, now);
  if (allowance.refusal && allowance.calls === 0 && callsReady(state) > 0 && state.inFlight.size === 0) {
    return pause(state, allowance.refusal);
  }

  const effects = dispatch(state, now).map((batch): Effect<Data, Changes> => ({ type: "dispatch", ...batch }));
  if (asksForChunk) effects.push({ type: "ask_for_chunk", index: supply.admitted });
  if (sizes.size > 0 && nextLeaseAt(allowance, callsReady(state)) <= now) {
    const open = sumMetered(state, (lane) => lane.concurrency);
    effects.push({ type: "lease", lease: askForLease(allowance, open, callsReady(state)) });
  }
  const at = nextDeadline(state);
  return Number.isFinite(at) ? [...effects, { type: "wake", at }] : effects;
}

/** Errors that may have passed by now get one more try, unless the lane allows no retries or has never worked. */
function end<Data, Changes>(state: State<Data>): Effect<Data, Changes>[] {
  const lanes = [...state.lanes.values()]
    .filter(({ maxRetries, health }) => maxRetries > 0 || health.hadOutage)
    .filter(({ answered }) => answered || state.workedBefore);
  if (!state.swept && lanes.length > 0) {
    state.swept = true;
    return [{ type: "reopen", lanes: lanes.map(({ name }) => name) }];
  }
  state.stopped = true;
  return [{ type: "drained" }];
}

function callsReady<Data>(state: State<Data>): number {
  return sumMetered(
    state,
    ({ ready, continuing }) => ready.length + continuing.filter(({ step }) => !step.free).length,
  );
}

function nextDeadline<Data>(state: State<Data>): number {
  const { supply, sizes } = state;
  const deadlines = state.waiting.map((work) => work.dueAt);
  for (const lane of state.lanes.values()) deadlines.push(nextStartAt(state, lane));
  if (sizes.size < WINDOW && lacksChunk(supply)) deadlines.push(supply.askAgainAt);
  if (sizes.size > 0) deadlines.push(nextLeaseAt(state.allowance, callsReady(state)));
  return Math.min(...deadlines);
}
