import type { Monitor, MonitorChanges, MonitorInput, MonitorSettings } from "../../core/contracts/monitor.ts";
import { MONITOR_DEFAULTS } from "../../core/contracts/monitor-defaults.ts";
import { conflict } from "../../core/errors.ts";
import { needsOf } from "../../core/scoring/index.ts";
import { refusalAt } from "../../core/validation/error-place.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { withSavedIds } from "../evaluators/index.ts";
import { monitorOf } from "./monitor-object.ts";
import { monitorRows } from "./queries.ts";
import { presentMonitor } from "./read-monitors.ts";
import { freezeScoring } from "./scorer.ts";

export async function createMonitor(env: Env, scope: Scope, actor: Actor, input: MonitorInput): Promise<Monitor> {
  const db = database(env);
  await monitorRows.assertRoom(db, scope);
  const { name, enabled = true, ...given } = input;
  const settings = await checked(env, scope, { ...MONITOR_DEFAULTS, ...given });
  const now = new Date().toISOString();
  const row = { id: newId("mon"), name, enabled, settings, createdAt: now, updatedAt: now };
  const monitor = monitorOf(env, scope, row.id);
  await monitor.start(scope, row.id);
  await db.batch([
    monitorRows.insert(db, scope, row),
    auditEntry(db, scope, actor, { action: "monitor.created", target: row }),
  ]);
  await monitor.wake();
  return presentMonitor(env, scope, row);
}

export async function updateMonitor(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
  changes: MonitorChanges,
): Promise<Monitor> {
  const db = database(env);
  const before = await monitorRows.find(db, scope, id);
  const { name = before.name, enabled = before.enabled, ...given } = changes;
  // One that can no longer score must still be able to pause.
  const isEdited = Object.keys(given).length > 0;
  const settings = isEdited ? await checked(env, scope, { ...before.settings, ...given }) : before.settings;
  const monitor = monitorOf(env, scope, id);
  if (enabled && !before.enabled) await monitor.start(scope, id);
  const changed = { name, enabled, settings, updatedAt: new Date().toISOString() };
  await db.batch([
    monitorRows.update(db, scope, id, changed),
    auditEntry(db, scope, actor, { action: "monitor.updated", target: { id, name }, details: { enabled } }),
  ]);
  await monitor.wake();
  return presentMonitor(env, scope, { ...before, ...changed });
}

export async function backfillMonitor(env: Env, scope: Scope, id: string, from: string | undefined): Promise<Monitor> {
  const row = await monitorRows.find(database(env), scope, id);
  if (!row.enabled) throw conflict("monitor_paused", "This monitor is paused. Resume it first.");
  await monitorOf(env, scope, id).backfill(from);
  return presentMonitor(env, scope, row);
}

/** The judge is kept by its id, so that it can be renamed. */
async function checked(env: Env, scope: Scope, settings: MonitorSettings): Promise<MonitorSettings> {
  const { evaluators, judge } = await freezeScoring(env, scope, settings, { draftSteps: false });
  for (const [index, evaluator] of evaluators.entries()) {
    const lacking = needsOf(evaluator).find((need) => need.startsWith("expected_"));
    if (!lacking) continue;
    const message = `The evaluator "${evaluator.id}" needs ${lacking}, which no trace has. Choose one that judges an answer by itself.`;
    throw refusalAt(`evaluators[${index}]`, "needs_expectation", message);
  }
  return { ...settings, evaluators: withSavedIds(settings.evaluators, evaluators), judge: judge?.id ?? null };
}
