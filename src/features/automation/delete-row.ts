import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Rows } from "../../platform/db/project-rows.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { secretDeletes } from "../../platform/secrets/index.ts";

/** Deletes a trigger, schedule or webhook with its secrets. */
export async function deleteRow<Row extends { name: string }>(
  env: Env,
  scope: Scope,
  actor: Actor,
  rows: Rows<Row>,
  id: string,
): Promise<void> {
  const db = database(env);
  const { name } = await rows.find(db, scope, id);
  await db.batch([
    rows.delete(db, scope, id),
    secretDeletes(db, scope, id),
    auditEntry(db, scope, actor, { action: `${rows.noun}.deleted`, target: { id, name } }),
  ]);
}
