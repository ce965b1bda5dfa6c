import type { ConnectorDefinition } from "../../core/contracts/connector.ts";
import { withoutSecrets } from "../../core/request/secret-slots.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { secretDeletes } from "../../platform/secrets/index.ts";
import { requireRole } from "../identity/index.ts";
import { completeDefinition, secretOwner, secretsReplace, typedSecrets } from "./secrets.ts";

/** Checks a suite's own connector, moves its secrets into the store, and returns what the suite may keep. */
export async function saveInlineConnector(
  env: Env,
  scope: Scope,
  actor: Actor,
  suiteId: string,
  definition: ConnectorDefinition,
): Promise<ConnectorDefinition> {
  requireRole(actor, "admin", "Defining a connector in a suite");
  const db = database(env);
  const owner = secretOwner(suiteId);
  const complete = await completeDefinition(env, scope, owner, definition);
  const details = { secrets: typedSecrets(definition) };
  await db.batch([
    auditEntry(db, scope, actor, { action: "connector.saved_inline", target: { id: suiteId }, details }),
    ...(await secretsReplace(env, scope, owner, complete)),
  ]);
  return withoutSecrets(complete);
}

export async function deleteInlineConnector(env: Env, scope: Scope, suiteId: string): Promise<void> {
  const db = database(env);
  await db.batch([secretDeletes(db, scope, secretOwner(suiteId))]);
}
