import type { ScheduleTurn } from "../../../core/contracts/automation.ts";
import type { Failure } from "../../../core/contracts/common.ts";
import { isActive } from "../../../core/contracts/run-status.ts";
import { AppError } from "../../../core/errors.ts";
import { nextTurn } from "../../../core/schedules/cron.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { logError } from "../../../platform/log.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import { getRun, startRun } from "../../runs/index.ts";
import { reasonOf, reportObstacle } from "../obstacles/report-obstacle.ts";
import { recordTurn, type ScheduleRow, scheduleRows } from "../queries.ts";

type TakenTurn = Omit<ScheduleTurn, "at"> & { runId?: string };

/** Infinity when no schedule has a turn to come. */
export async function nextTurnTime(env: Env, scope: Scope): Promise<number> {
  return Math.min(...(await scheduleRows.all(database(env), scope)).map(turnTimeOf));
}

/** A turn that meets a fault of ours stays due, and is taken on a later pass. */
export async function takeDueTurns(env: Env, scope: Scope): Promise<void> {
  const db = database(env);
  for (const schedule of await scheduleRows.all(db, scope)) {
    if (turnTimeOf(schedule) > Date.now()) continue;
    try {
      const { runId, ...turn } = await takeTurn(env, scope, schedule);
      const now = new Date();
      const lastTurn = { at: now.toISOString(), ...turn };
      await recordTurn(db, scope, schedule, { lastTurn, lastRunId: runId, nextRunAt: nextTurn(schedule, now) });
    } catch (error) {
      logError("schedule.turn_failed", error, { schedule_id: schedule.id });
    }
  }
}

function turnTimeOf({ nextRunAt }: ScheduleRow): number {
  return nextRunAt ? Date.parse(nextRunAt) : Infinity;
}

async function takeTurn(env: Env, scope: Scope, schedule: ScheduleRow): Promise<TakenTurn> {
  const { id, name, suiteId, labels, variables, lastRunId, nextRunAt } = schedule;
  const obstacle = lastRunId && (await stillOpen(env, scope, lastRunId));
  if (obstacle) return { outcome: "skipped", reason: obstacle };
  const actor: Actor = { type: "schedule", id, name, role: "member" };
  try {
    // After a crash the same turn is taken again, and its key finds the run that it had started.
    const run = await startRun(env, scope, actor, {
      suite: suiteId,
      labels,
      variables,
      idempotency_key: `${id}:${nextRunAt}`,
    });
    return { outcome: "started", reason: null, runId: run.id };
  } catch (error) {
    const reason = reasonOf(error);
    await reportObstacle(env, scope, { kind: "schedule", id, name, at: nextRunAt, reason }, schedule.lastTurn?.reason);
    return { outcome: "failed", reason };
  }
}

async function stillOpen(env: Env, scope: Scope, runId: string): Promise<Failure | null> {
  try {
    const { status, number } = await getRun(env, scope, runId);
    if (status === "paused")
      return { code: "last_run_open", message: `Run #${number} is paused. Resume or cancel it.` };
    return isActive(status) ? { code: "last_run_open", message: `Run #${number} had not finished.` } : null;
  } catch (error) {
    if (error instanceof AppError && error.kind === "not_found") return null;
    throw error;
  }
}
