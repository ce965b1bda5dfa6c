import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { monitorOf } from "./monitor-object.ts";
import { monitorRows } from "./queries.ts";

/** Its scores stay with their traces. */
export async function deleteMonitor(env: Env, scope: Scope, actor: Actor, id: string): Promise<void> {
  const db = database(env);
  const target = await monitorRows.find(db, scope, id);
  await db.batch([
    monitorRows.delete(db, scope, id),
    auditEntry(db, scope, actor, { action: "monitor.deleted", target }),
  ]);
  await monitorOf(env, scope, id).destroy();
}

/** For a project that is being deleted, whose rows go with it. */
export async function destroyMonitors(env: Env, scope: Scope): Promise<void> {
  for (const { id } of await monitorRows.all(database(env), scope)) await monitorOf(env, scope, id).destroy();
}
