import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { relayObject } from "../../platform/outbound/index.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { relayDelete } from "./queries.ts";
import { findRelay } from "./read-relays.ts";

export async function deleteRelay(env: Env, scope: Scope, actor: Actor, nameOrId: string): Promise<void> {
  const db = database(env);
  const { id, name } = await findRelay(env, scope, nameOrId);
  await db.batch([
    relayDelete(db, scope, id),
    auditEntry(db, scope, actor, { action: "relay.deleted", target: { id, name } }),
  ]);
  await relayObject(env, scope, name).disconnect();
}
