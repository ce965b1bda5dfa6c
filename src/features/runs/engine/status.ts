import type { EventType } from "../../../core/contracts/automation.ts";
import type { Failure } from "../../../core/contracts/common.ts";
import type { ExtraAttemptGoal } from "../../../core/contracts/verdict.ts";
import { newId } from "../../../platform/ids.ts";
import { startAsking, stopAsking } from "../storage/extra-attempts.ts";
import type { RunState } from "../storage/facts.ts";
import { reopenErrors } from "../storage/pending.ts";
import type { RunStore } from "../storage/run-store.ts";

// Every change of a run's status, as it is stored.

export function markRunning(store: RunStore): void {
  // A run that keeps its verdict finished when it got that.
  const { conclusion, finishedAt } = store.state;
  change(store, { status: "running", pauseReason: null, finishedAt: conclusion && finishedAt });
}

export function markPaused(store: RunStore, pauseReason: Failure): void {
  change(store, { status: "paused", pauseReason, tally: store.tally }, ["run.paused"]);
}

export function markCancelled(store: RunStore): void {
  change(store, { status: "cancelled", pauseReason: null, tally: store.tally, finishedAt: new Date().toISOString() });
}

export function markCompleted(store: RunStore, conclusion: NonNullable<RunState["conclusion"]>): void {
  const { state } = store;
  const events: EventType[] =
    conclusion.verdict.outcome === "fail" ? ["run.completed", "verdict.failed"] : ["run.completed"];
  const finishedAt = state.finishedAt ?? new Date().toISOString();
  const changes = {
    status: "completed",
    conclusion,
    outdated: false,
    goal: null,
    tally: store.tally,
    finishedAt,
  } as const;
  // A review or an approval concludes a run again, which is no news.
  change(store, { ...changes, revision: state.revision + 1 }, state.conclusion ? [] : events);
}

/** D1's summary is out of date, although the status stays. */
export function markChanged(store: RunStore): void {
  change(store, {});
}

/** The run must be concluded again, even if a conclusion is under way. */
export function markOutdated(store: RunStore): void {
  store.forgetTally();
  change(store, { outdated: true, revision: store.state.revision + 1 });
}

/** Returns whether there were any errors. */
export function markErrorsForRedoing(store: RunStore): boolean {
  if (reopenErrors(store.sql) === 0) return false;
  store.forgetTally();
  change(store, { conclusion: null, revision: store.state.revision + 1 });
  return true;
}

/** Returns whether any case needs another attempt. */
export function markAsking(store: RunStore, goal: ExtraAttemptGoal): boolean {
  if (startAsking(store.sql, goal, store.plan.repeats) === 0) return false;
  const { purpose, attempts } = goal;
  change(store, { status: "running", goal: { purpose, attempts }, revision: store.state.revision + 1 });
  return true;
}

/** Takes a run that was reopened for an approval back to completed, with the attempts that have ended. */
export function markAskingEnded(store: RunStore): void {
  stopAsking(store.sql);
  markOutdated(store);
  change(store, { status: "completed", pauseReason: null, goal: null });
}

function change(store: RunStore, changes: Partial<RunState>, events: EventType[] = []): void {
  const { state } = store;
  const announced = events.map((type) => ({ id: newId("evt"), type }));
  store.update({ ...changes, events: [...state.events, ...announced], unpublished: state.unpublished + 1 });
}
