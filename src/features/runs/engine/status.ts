import type { EventType } from "../../../core/contracts/automation.ts";
import type { Failure } from "../../../core/contracts/common.ts";
import type { Wave } from "../../../core/contracts/verdict.ts";
import { newId } from "../../../platform/ids.ts";
import { isPairwise } from "../plan.ts";
import { addExtraAttempts, countExtraAttempts, stopAsking } from "../storage/extra-attempts.ts";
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
  // A variant that loses is no alarm.
  const events: EventType[] =
    conclusion.verdict.outcome === "fail" && !store.plan.experiment && !isPairwise(store.plan)
      ? ["run.completed", "verdict.failed"]
      : ["run.completed"];
  const finishedAt = state.finishedAt ?? new Date().toISOString();
  const changes = {
    status: "completed",
    conclusion,
    outdated: false,
    asking: undefined,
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

/** Returns whether there were any errors. An approval redoes only its own, and leaves the run its verdict. */
export function markErrorsForRedoing(store: RunStore, forApproval = false): boolean {
  if (reopenErrors(store.sql, forApproval) === 0) return false;
  store.forgetTally();
  change(store, { conclusion: forApproval ? store.state.conclusion : null, revision: store.state.revision + 1 });
  return true;
}

/** Returns whether its verdict left cases unconfirmed. The next conclusion may then ask them again. */
export function markForConfirming(store: RunStore): boolean {
  if (!store.state.conclusion?.verdict.unconfirmed.length) return false;
  change(store, { conclusion: null });
  return true;
}

export function markAsking(store: RunStore, wave: Wave): void {
  addExtraAttempts(store.sql, wave, store.plan.repeats);
  const asking = { purpose: wave.purpose, total: countExtraAttempts(store.sql) };
  change(store, { status: "running", asking, revision: store.state.revision + 1 });
}

/** Takes a run that was reopened for an approval back to completed, with the attempts that have ended. */
export function markAskingEnded(store: RunStore): void {
  stopAsking(store.sql);
  markOutdated(store);
  change(store, { status: "completed", pauseReason: null, asking: undefined });
}

function change(store: RunStore, changes: Partial<RunState>, events: EventType[] = []): void {
  const { state } = store;
  const announced = events.map((type) => ({ id: newId("evt"), type }));
  store.update({ ...changes, events: [...state.events, ...announced], unpublished: state.unpublished + 1 });
}
