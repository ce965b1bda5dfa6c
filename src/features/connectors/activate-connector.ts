import type { Connector } from "../../core/contracts/connector.ts";
import { conflict } from "../../core/errors.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { activationBlocker, isActive, presentConnector } from "./present-connector.ts";
import { connectorUpdate, findConnector } from "./queries.ts";

export async function setActive(
  env: Env,
  scope: Scope,
  actor: Actor,
  nameOrId: string,
  active: boolean,
): Promise<Connector> {
  const db = database(env);
  const saved = await findConnector(db, scope, nameOrId);
  if (isActive(saved) === active) return presentConnector(env, saved);
  const { id, name } = saved;
  const blocker = active && activationBlocker(saved);
  if (blocker) throw conflict("connector_not_ready", `"${name}" cannot be activated yet. ${blocker}`);
  await db.batch([
    connectorUpdate(db, scope, id, {
      activeRevision: active ? saved.revision : null,
      updatedAt: new Date().toISOString(),
    }),
    auditEntry(db, scope, actor, {
      action: active ? "connector.activated" : "connector.deactivated",
      target: { id, name },
    }),
  ]);
  return presentConnector(env, await findConnector(db, scope, id));
}
