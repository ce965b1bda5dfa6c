import type { Failure } from "../../../../core/contracts/common.ts";
import { isActive } from "../../../../core/contracts/run-status.ts";
import type { RunState } from "../../model/run-state.ts";
import { type Change, commanded, concluded, paused, running } from "./changes.ts";
import type { Command, Effect, Event, Job, JobEnd, Memory } from "./events.ts";

/** What would otherwise be read from outside. */
export interface Moment {
  now: string;
  newEventId(): string;
}

const FAULTS_TO_PAUSE = 12;
const OUR_FAULT: Failure = {
  code: "internal_error",
  message: "Plumbline kept failing to store or conclude this run. No result is lost: resume it to try again.",
};

/** Opening a store wakes every run in it, and an embedded command must advance only its own. */
export function mayRun({ status, owner }: RunState, { host }: Memory): boolean {
  return isActive(status) && (host === null || host === owner);
}

/** A run's whole life cycle. It does no I/O: `memory` is updated in place, and `state` only through a `store` effect. */
export function transition(state: RunState, memory: Memory, event: Event, moment: Moment): Effect[] {
  const store = (change: Change): Effect[] => [storing(state, change, moment)];
  switch (event.type) {
    case "alarm":
      [memory.alarmIsSet, memory.resting] = [false, false];
      break;
    case "wake":
      memory.resting = false;
      break;
    case "done":
      break;
    case "cases_arrived":
      if (state.status === "queued") return store({ state: running(state) });
      break;
    case "progressed":
      memory.faults = 0;
      // The scheduler of a paused run stays, to store what the calls in flight bring back.
      return state.status === "paused" ? store({ state: {} }) : [];
    case "pause":
      if (!mayRun(state, memory) || memory.deleted) break;
      return memory.scheduler === "live"
        ? [{ type: "pause_scheduler", reason: event.reason }]
        : store(paused(event.reason));
    case "paused":
      return store(paused(event.reason));
    case "drained":
      memory.scheduler = "drained";
      return [{ type: "stop_scheduler" }, ...proceed(state, memory)];
    case "broke":
      return [...halt(memory), ...afterFault(state, memory, moment)];
    case "delete":
      [memory.deleted, memory.resting] = [true, false];
      return [...halt(memory), ...proceed(state, memory)];
    case "job_done":
    case "job_failed":
    case "concluded":
      return afterJob(state, memory, event, moment);
    default:
      return afterCommand(state, memory, event, moment);
  }
  return proceed(state, memory);
}

function afterCommand(state: RunState, memory: Memory, command: Command, moment: Moment): Effect[] {
  memory.resting = false;
  const change = commanded(state, command, moment.now);
  // Whoever sets a run going takes it over.
  const owner = command.type === "cancel" || command.type === "review" ? state.owner : memory.host;
  if (!change) return [{ type: "store", state: { ...state, owner } }];
  const stored = storing({ ...state, owner }, change, moment);
  return change.state.status ? [...halt(memory), stored] : [stored];
}

function afterJob(state: RunState, memory: Memory, end: JobEnd, moment: Moment): Effect[] {
  const { name, from } = memory.job as NonNullable<Memory["job"]>;
  memory.job = null;
  if (memory.deleted) return proceed(state, memory);
  if (end.type === "job_failed") return afterFault(state, memory, moment);
  if (name === "publish") {
    // What has happened meanwhile is left for the next time.
    const events = state.events.filter(({ id }) => !from.events.some((sent) => sent.id === id));
    return [{ type: "store", state: { ...state, events, unpublished: state.unpublished - from.unpublished } }];
  }
  if (end.type !== "concluded" || state.status !== from.status || state.revision !== from.revision) {
    return proceed(state, memory);
  }
  return [...halt(memory), storing(state, concluded(state, end, moment.now), moment)];
}

function afterFault(state: RunState, memory: Memory, moment: Moment): Effect[] {
  // Failing to publish is no reason to stop calls that are going well.
  if (memory.scheduler !== "live") memory.faults += 1;
  if (memory.faults >= FAULTS_TO_PAUSE && mayRun(state, memory)) {
    memory.faults = 0;
    return [storing(state, paused(OUR_FAULT), moment)];
  }
  memory.resting = true;
  return proceed(state, memory);
}

/** Drops what is in memory and in flight. An active run then goes on from storage. */
function halt(memory: Memory): Effect[] {
  memory.strayCalls ||= memory.scheduler === "live";
  memory.scheduler = "none";
  return [{ type: "stop_scheduler" }];
}

function storing(state: RunState, { state: changes, results, announce = [] }: Change, moment: Moment): Effect {
  const events = [...state.events, ...announce.map((type) => ({ id: moment.newEventId(), type }))];
  return { type: "store", state: { ...state, ...changes, events, unpublished: state.unpublished + 1 }, results };
}

/** Does whatever the stored state calls for. The alarm stays set while anything is left, since it survives a crash. */
function proceed(state: RunState, memory: Memory): Effect[] {
  const effects: Effect[] = [];
  const hasWorkLeft = isActive(state.status) || state.unpublished > 0 || needsConcludingAgain(state);
  if (hasWorkLeft !== memory.alarmIsSet && !memory.deleted) {
    memory.alarmIsSet = hasWorkLeft;
    effects.push({ type: "alarm", isSet: hasWorkLeft });
  }
  if (memory.job) return effects;

  const next = memory.resting ? null : nextStep(state, memory);
  if (next === null) return [...effects, { type: "idle" }];
  if (next === "start_scheduler") {
    [memory.scheduler, memory.holdsQuota] = ["live", true];
    return [...effects, { type: "start_scheduler" }];
  }
  if (next === "stop_callers") memory.strayCalls = false;
  if (next === "release_quota") memory.holdsQuota = false;
  memory.job = { name: next, from: state };
  return [...effects, { type: "begin", job: next }];
}

function nextStep(state: RunState, memory: Memory): Job | "start_scheduler" | null {
  const { scheduler, deleted } = memory;
  const runs = mayRun(state, memory);
  const hasEnded = deleted || state.status === "cancelled" || state.status === "completed";
  if (memory.strayCalls && (hasEnded || runs)) return "stop_callers";
  if (memory.holdsQuota && (scheduler !== "live" || state.status === "paused")) return "release_quota";
  if (deleted) return null;
  if (runs && scheduler === "none") return "start_scheduler";
  if ((runs && scheduler === "drained") || needsConcludingAgain(state)) return "conclude";
  return state.unpublished > 0 ? "publish" : null;
}

function needsConcludingAgain({ status, outdated }: RunState): boolean {
  return status === "completed" && outdated;
}
