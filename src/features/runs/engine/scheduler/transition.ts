import type { Failure } from "../../../../core/contracts/common.ts";
import { askForLease, nextLeaseAt, noteLease } from "./allowance.ts";
import { tripped } from "./breaker.ts";
import { dispatch, hasRoom, LANES, releaseDue, sumMetered } from "./dispatch.ts";
import { earliestStart } from "./pace.ts";
import { settle } from "./settle.ts";
import type { Effect, Event, State } from "./state.ts";
import { lacksChunk, noteAdmitted, noteAsk, PAGE, QUEUE_SILENT, WINDOW } from "./supply.ts";

/**
 * The whole of scheduling. It reads no clock and does no I/O, so a test can replay any order of events.
 * `state` is updated in place, since copying it for every answer would cost more than the answer does.
 */
export function transition<Changes>(
  state: State,
  event: Event<Changes>,
  now: number,
  jitter: number,
): Effect<Changes>[] {
  switch (event.type) {
    case "tick":
      break;
    case "pause":
      return pause(state, event.reason);
    case "admitted":
      noteAdmitted(state.supply, event.chunks);
      break;
    case "leased":
      noteLease(state.allowance, event.reply, now);
      break;
    case "loaded":
      Object.assign(state.supply, { cursor: event.cursor, mayHaveRows: event.more });
      for (const { work, size } of event.pending.filter(({ work }) => !state.held.has(work.id))) {
        state.held.set(work.id, size);
        state.waiting.push(work);
      }
      break;
    case "reported": {
      // Even a paused run stores what comes back: those calls have been paid for.
      const settled = settle(state, event.reports, now, jitter);
      const next = settled.pause ? pause<Changes>(state, settled.pause) : proceed<Changes>(state, now);
      return settled.saves.length > 0 ? [{ type: "save", saves: settled.saves }, ...next] : next;
    }
  }
  return proceed(state, now);
}

function pause<Changes>(state: State, reason: Failure): Effect<Changes>[] {
  if (state.stopped) return [];
  state.stopped = true;
  return [{ type: "paused", reason }];
}

function proceed<Changes>(state: State, now: number): Effect<Changes>[] {
  if (state.stopped) return [];
  const repeatedError = tripped(state.breaker);
  if (repeatedError) return state.inFlight.size === 0 ? pause(state, repeatedError) : [];

  const { supply, allowance, held } = state;
  const wantsWork = held.size < WINDOW;
  if (wantsWork && supply.mayHaveRows) return [{ type: "load", after: supply.cursor, limit: PAGE }];
  if (held.size === 0 && !lacksChunk(supply)) {
    state.stopped = true;
    return [{ type: "drained" }];
  }

  const asksForChunk = wantsWork && lacksChunk(supply) && supply.askAgainAt <= now;
  if (asksForChunk && !noteAsk(supply, now)) return pause(state, QUEUE_SILENT);
  releaseDue(state, now);
  if (allowance.refusal && allowance.calls === 0 && callsReady(state) > 0 && state.inFlight.size === 0) {
    return pause(state, allowance.refusal);
  }

  const effects = dispatch(state, now).map((batch): Effect<Changes> => ({ type: "dispatch", ...batch }));
  if (asksForChunk) effects.push({ type: "ask_for_chunk", index: supply.admitted });
  if (held.size > 0 && nextLeaseAt(allowance, callsReady(state)) <= now) {
    const open = sumMetered(state, (lane) => state.settings.lanes[lane].concurrency);
    effects.push({ type: "lease", lease: askForLease(allowance, open, callsReady(state)) });
  }
  const at = nextDeadline(state);
  return Number.isFinite(at) ? [...effects, { type: "wake", at }] : effects;
}

function callsReady(state: State): number {
  return sumMetered(state, (lane) => state.lanes[lane].ready.length);
}

function nextDeadline(state: State): number {
  const { supply, held } = state;
  const deadlines = state.waiting.map((work) => work.dueAt);
  for (const lane of LANES) if (hasRoom(state, lane)) deadlines.push(earliestStart(state.lanes[lane].pace));
  if (held.size < WINDOW && lacksChunk(supply)) deadlines.push(supply.askAgainAt);
  if (held.size > 0) deadlines.push(nextLeaseAt(state.allowance, callsReady(state)));
  return Math.min(...deadlines);
}
