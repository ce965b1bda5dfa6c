import { auditEntry } from "../../../platform/audit.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import { updateKey } from "./queries.ts";
import { getKey } from "./read-keys.ts";

/** The row stays, so that the list still explains the audit log's entries. */
export async function revokeKey(env: Env, scope: Scope, actor: Actor, id: string): Promise<void> {
  const key = await getKey(env, scope, id);
  if (key.revoked_at) return;
  const db = database(env);
  await db.batch([
    updateKey(db, scope, id, { revokedAt: new Date().toISOString() }),
    auditEntry(db, scope, actor, { action: "api_key.revoked", target: key }),
  ]);
}
