import type { Schedule, ScheduleChanges, ScheduleInput } from "../../../core/contracts/automation.ts";
import { shownVariables } from "../../../core/credentials/in-variables.ts";
import { firstTurn } from "../../../core/schedules/cron.ts";
import { auditEntry } from "../../../platform/audit.ts";
import { database, type Statement } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import { sealVariables } from "../../connectors/index.ts";
import { getSuite } from "../../suites/index.ts";
import { automationOf } from "../automation-object.ts";
import { type ScheduleRow, scheduleRows } from "../queries.ts";

export function presentSchedule(row: ScheduleRow): Schedule {
  const { id, name, cron, timezone, labels, variables, enabled } = row;
  return {
    id,
    name,
    suite_id: row.suiteId,
    cron,
    timezone,
    labels,
    variables: shownVariables(variables),
    enabled,
    next_run_at: row.nextRunAt,
    last_run_id: row.lastRunId,
    last_turn: row.lastTurn,
    created_at: row.createdAt,
  };
}

export async function createSchedule(env: Env, scope: Scope, actor: Actor, input: ScheduleInput): Promise<Schedule> {
  const db = database(env);
  const [suite] = await Promise.all([getSuite(env, scope, input.suite), scheduleRows.assertRoom(db, scope)]);
  const { name = suite.name, cron, timezone = "UTC", labels = {}, variables = {}, enabled = true } = input;
  const turn = firstTurn({ cron, timezone }, new Date());
  const row: ScheduleRow = {
    id: newId("sch"),
    name,
    suiteId: suite.id,
    cron,
    timezone,
    labels,
    variables: await sealVariables(env, scope, variables, { connector: suite.connector }),
    enabled,
    nextRunAt: enabled ? turn : null,
    lastRunId: null,
    lastTurn: null,
    createdAt: new Date().toISOString(),
  };
  await writeAndWake(env, scope, [
    scheduleRows.insert(db, scope, row),
    auditEntry(db, scope, actor, { action: "schedule.created", target: row }),
  ]);
  return presentSchedule(row);
}

export async function updateSchedule(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
  { suite, ...changes }: ScheduleChanges,
): Promise<Schedule> {
  const db = database(env);
  const saved = await scheduleRows.find(db, scope, id);
  const suiteId = suite && (await getSuite(env, scope, suite)).id;
  if (changes.variables) {
    const { connector } = await getSuite(env, scope, suiteId || saved.suiteId);
    changes.variables = await sealVariables(env, scope, changes.variables, { connector, stored: saved.variables });
  }
  const edited = { ...saved, ...changes };
  const turn = firstTurn(edited, new Date());
  // Any other edit leaves the next turn alone, or one that is due just now would be lost.
  const isRetimed =
    edited.cron !== saved.cron || edited.timezone !== saved.timezone || edited.enabled !== saved.enabled;
  await writeAndWake(env, scope, [
    scheduleRows.update(db, scope, id, {
      ...changes,
      suiteId,
      ...(isRetimed && { nextRunAt: edited.enabled ? turn : null }),
    }),
    auditEntry(db, scope, actor, { action: "schedule.updated", target: edited }),
  ]);
  return presentSchedule(await scheduleRows.find(db, scope, id));
}

/** The first waking makes the object look again shortly, in case we die between the write and the second. */
async function writeAndWake(env: Env, scope: Scope, statements: [Statement, ...Statement[]]): Promise<void> {
  await automationOf(env, scope).wake(scope);
  await database(env).batch(statements);
  await automationOf(env, scope).wake(scope);
}
