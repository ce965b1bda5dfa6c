import type { Connector, ConnectorInput, SecretRotation } from "../../core/contracts/connector.ts";
import { conflict, notFound } from "../../core/errors.ts";
import { mappingFor } from "../../core/protocols/kinds.ts";
import { mapSecrets, secretSlots, withoutSecrets } from "../../core/request/secret-slots.ts";
import { auditEntry } from "../../platform/audit.ts";
import { type Database, database, isUniqueViolation, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { isSameRequest } from "./fingerprint.ts";
import { presentConnector } from "./present-connector.ts";
import { type ConnectorRow, connectorInsert, connectorReplace, findConnector } from "./queries.ts";
import { completeDefinition, secretOwner, secretsReplace, typedSecrets } from "./secrets.ts";

export async function createConnector(env: Env, scope: Scope, actor: Actor, input: ConnectorInput): Promise<Connector> {
  const db = database(env);
  const { name, description, ...given } = input;
  const complete = await completeDefinition(env, scope, null, given);
  const id = newId("con");
  const now = new Date().toISOString();
  const untested = { revision: 1, activeRevision: null, testedRevision: null, lastTest: null };
  const row = {
    id,
    name,
    description,
    definition: withoutSecrets(complete),
    ...untested,
    createdAt: now,
    updatedAt: now,
  };
  await write(db, name, [
    connectorInsert(db, scope, row),
    ...(await secretsReplace(env, scope, secretOwner(id), complete)),
    auditEntry(db, scope, actor, {
      action: "connector.created",
      target: { id, name },
      details: { secrets: typedSecrets(given) },
    }),
  ]);
  return presentConnector(env, row);
}

export async function replaceConnector(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
  input: ConnectorInput,
): Promise<Connector> {
  return replace(env, scope, actor, await findConnector(database(env), scope, id), input, "connector.updated");
}

export async function rotateSecret(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
  rotation: SecretRotation,
): Promise<Connector> {
  const saved = await findConnector(database(env), scope, id);
  const { kind, name = "", value } = rotation;
  const wanted = kind === "oauth" ? kind : `${kind}:${kind === "header" ? name.toLowerCase() : name}`;
  const keys = secretSlots(saved.definition).map(({ key }) => key);
  if (!keys.includes(wanted))
    throw notFound(`secret as ${wanted} in this connector, which has ${keys.join(", ") || "none"}`);
  const definition = mapSecrets(saved.definition, ({ key }) => (key === wanted ? value : ""));
  const input = { name: saved.name, description: saved.description, ...definition };
  return replace(env, scope, actor, saved, input, "connector.secret_rotated");
}

async function replace(
  env: Env,
  scope: Scope,
  actor: Actor,
  saved: ConnectorRow,
  input: ConnectorInput,
  action: string,
): Promise<Connector> {
  const db = database(env);
  const { name, description, ...given } = input;
  const owner = secretOwner(saved.id);
  const complete = await completeDefinition(env, scope, owner, given);
  const definition = withoutSecrets(complete);
  const requestChanged = !isSameRequest(saved.definition, definition);
  const deactivation = mappingFor(definition, definition.response).actual_output ? {} : { activeRevision: null };
  const changes = { name, description, definition, ...deactivation, updatedAt: new Date().toISOString() };
  const details = { request_changed: requestChanged, secrets: typedSecrets(given) };
  await write(db, name, [
    connectorReplace(db, scope, saved, changes, requestChanged),
    ...(await secretsReplace(env, scope, owner, complete)),
    auditEntry(db, scope, actor, { action, target: { id: saved.id, name }, details }),
  ]);
  return presentConnector(env, await findConnector(db, scope, saved.id));
}

async function write(db: Database, name: string, statements: [Statement, ...Statement[]]): Promise<void> {
  try {
    await db.batch(statements);
  } catch (error) {
    throw isUniqueViolation(error) ? conflict("name_taken", `There is already a connector named "${name}".`) : error;
  }
}
