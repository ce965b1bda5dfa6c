import type { EventType } from "../../../../core/contracts/automation.ts";
import type { Failure } from "../../../../core/contracts/common.ts";
import { isActive } from "../../../../core/contracts/run-status.ts";
import { REPEATED_ERROR } from "../../../../core/scheduler/breaker.ts";
import type { ResultsChange, RunState } from "../../model/run-state.ts";
import type { Command, Concluded } from "./events.ts";

// Every change of a run's stored state.

export interface Change {
  state: Partial<RunState>;
  results?: ResultsChange;
  /** For webhooks. */
  announce?: EventType[];
}

/** `null` when the command leaves the run as it is. */
export function commanded(state: RunState, command: Command, now: string): Change | null {
  const { status, pauseReason, conclusion } = state;
  const revision = state.revision + 1;
  switch (command.type) {
    case "cancel":
      if (!isActive(status) && status !== "paused") return null;
      if (!conclusion) return { state: { status: "cancelled", pauseReason: null, finishedAt: now } };
      // A run that has its verdict is open only for an approval, and goes back to completed.
      return {
        state: { status: "completed", pauseReason: null, asking: undefined, outdated: true, revision },
        results: { type: "drop_unmade_attempts" },
      };
    case "resume":
      if (isActive(status) || status === "completed") return null;
      // Whoever resumes has mended the cause, and would not want its errors left in the run.
      return pauseReason?.code === REPEATED_ERROR ? redoing(state, false) : { state: running(state) };
    case "retry":
      if (command.hasErrors) return redoing(state, false);
      // Without its conclusion, the run may ask again what its verdict left unconfirmed.
      if (conclusion?.verdict.unconfirmed.length) return { state: running({ ...state, conclusion: null }) };
      return status === "completed" ? null : { state: running(state) };
    case "approve": {
      // The next conclusion finds the pending baseline, and asks for what it lacks.
      const change = command.redoesErrors ? redoing(state, true) : { state: { revision } };
      return { ...change, state: { ...change.state, outdated: true } };
    }
    case "review":
      return {
        state: { outdated: true, revision, reviewedAt: now },
        results: { type: "review", changes: command.changes },
      };
  }
}

/** A run that keeps its verdict finished when it got that. */
export function running({ conclusion, finishedAt }: RunState): Partial<RunState> {
  return { status: "running", pauseReason: null, conclusion, finishedAt: conclusion && finishedAt };
}

export function paused(pauseReason: Failure): Change {
  return { state: { status: "paused", pauseReason }, announce: ["run.paused"] };
}

export function concluded(state: RunState, { conclusion, extraAttempts, isVariant }: Concluded, now: string): Change {
  const revision = state.revision + 1;
  if ("ask" in conclusion) {
    const { ask: wave } = conclusion;
    const total = wave.attempts.reduce((sum, [, count]) => sum + count, extraAttempts);
    const asking = { purpose: wave.purpose, total };
    return { state: { status: "running", asking, revision }, results: { type: "add_attempts", wave } };
  }
  const news: EventType[] =
    conclusion.verdict.exit_code === 1 && !isVariant ? ["run.completed", "verdict.failed"] : ["run.completed"];
  const finishedAt = state.finishedAt ?? now;
  return {
    state: { status: "completed", conclusion, outdated: false, asking: undefined, finishedAt, revision },
    // A review or an approval concludes a run again, which is no news.
    announce: state.conclusion ? [] : news,
  };
}

/** An approval redoes only its own errors, and leaves the run its verdict. */
function redoing(state: RunState, onlyExtra: boolean): Change {
  const reopened = running(onlyExtra ? state : { ...state, conclusion: null });
  return { state: { ...reopened, revision: state.revision + 1 }, results: { type: "redo_errors", onlyExtra } };
}
