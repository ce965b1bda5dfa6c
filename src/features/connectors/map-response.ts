import type { Connector, ResponseMapping } from "../../core/contracts/connector.ts";
import { mappingFor } from "../../core/protocols/kinds.ts";
import { compileMapping } from "../../core/response/mapping.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { presentConnector } from "./present-connector.ts";
import { findConnector, mappingUpdate } from "./queries.ts";

/** The request is unchanged, so its test still holds. Only taking away the answer's path deactivates. */
export async function mapResponse(
  env: Env,
  scope: Scope,
  actor: Actor,
  nameOrId: string,
  mapping: ResponseMapping,
): Promise<Connector> {
  const db = database(env);
  const { id, name, definition } = await findConnector(db, scope, nameOrId);
  compileMapping(mapping);
  const deactivation = mappingFor(definition, mapping).actual_output ? {} : { activeRevision: null };
  await db.batch([
    mappingUpdate(db, scope, id, mapping, { ...deactivation, updatedAt: new Date().toISOString() }),
    auditEntry(db, scope, actor, { action: "connector.mapped", target: { id, name } }),
  ]);
  return presentConnector(env, await findConnector(db, scope, id));
}
