import type { ConnectorDefinition } from "../../core/contracts/connector.ts";
import { secretSlots, withoutSecrets } from "../../core/request/secret-slots.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { secretDeletes } from "../../platform/secrets/index.ts";
import { requireRole } from "../identity/index.ts";
import { completeDefinition, secretOwner, secretsReplace, typedSecrets } from "./secrets.ts";

/** Checks a suite's own connector. Gives what the suite may keep, and the writes that store its secrets. */
export async function prepareInlineConnector(
  env: Env,
  scope: Scope,
  actor: Actor,
  suiteId: string,
  definition: ConnectorDefinition,
): Promise<{ kept: ConnectorDefinition; writes: Statement[] }> {
  requireRole(actor, "admin", "Defining a connector in a suite");
  const db = database(env);
  const owner = secretOwner(suiteId);
  const complete = await completeDefinition(env, scope, owner, definition);
  const details = { secrets: typedSecrets(definition) };
  const writes = [
    auditEntry(db, scope, actor, { action: "connector.saved_inline", target: { id: suiteId }, details }),
    ...(await secretsReplace(env, scope, owner, complete)),
  ];
  return { kept: withoutSecrets(complete), writes };
}

/** The same for a run's copy. The secrets that `definition` leaves empty come from the suite. */
export async function copyInlineConnector(
  env: Env,
  scope: Scope,
  suiteId: string,
  runId: string,
  definition: ConnectorDefinition,
): Promise<{ kept: ConnectorDefinition; writes: Statement[] }> {
  const complete = await completeDefinition(env, scope, secretOwner(suiteId), definition);
  const writes = secretSlots(complete).length > 0 ? await secretsReplace(env, scope, secretOwner(runId), complete) : [];
  return { kept: withoutSecrets(complete), writes };
}

/** `holder` is the id of a suite or of a run. */
export function inlineConnectorDelete(env: Env, scope: Scope, holder: string): Statement {
  return secretDeletes(database(env), scope, secretOwner(holder));
}
