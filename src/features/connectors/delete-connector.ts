import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { secretDeletes } from "../../platform/secrets/index.ts";
import { deleteTests } from "./last-tests.ts";
import { connectorDelete, findConnector } from "./queries.ts";
import { secretOwner } from "./secrets.ts";

/** The row goes last, so that a deletion which fails halfway can be asked for again. */
export async function deleteConnector(env: Env, scope: Scope, actor: Actor, nameOrId: string): Promise<void> {
  const db = database(env);
  const { id, name } = await findConnector(db, scope, nameOrId);
  await deleteTests(env, scope, id);
  await db.batch([
    connectorDelete(db, scope, id),
    secretDeletes(db, scope, secretOwner(id)),
    auditEntry(db, scope, actor, { action: "connector.deleted", target: { id, name } }),
  ]);
}
