import type { ConnectorDefinition, FrozenConnector } from "../../core/contracts/connector.ts";
import { protectStored } from "../../core/credentials/protect-stored.ts";
import { createScrubber } from "../../core/credentials/scrub.ts";
import { unlessRefused } from "../../core/errors.ts";
import { isAmongOrigins, secretOrigins } from "../../core/request/origins.ts";
import { mapSecrets, secretSlots, withoutSecrets } from "../../core/request/secret-slots.ts";
import { database, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import type { Protected } from "../../platform/secrets/index.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { maskTests } from "./last-tests.ts";
import { connectorUpdate, findConnector } from "./queries.ts";
import { readStoredSecrets, type StoredSecrets, secretOwner, secretsReplace } from "./secrets.ts";

/** It sends the same request as before, so it stays tested and active. */
export async function protectSavedConnector(env: Env, scope: Scope, id: string): Promise<Statement[]> {
  const db = database(env);
  const found = await protectStoredConnector(env, scope, id, (await findConnector(db, scope, id)).definition);
  if (!found) return [];
  await maskTests(env, scope, id, createScrubber(found.secrets));
  return [connectorUpdate(db, scope, id, { definition: found.kept }), ...found.writes];
}

/** Makes secrets of the credentials that a stored definition has in clear. `null` if it has none. */
export async function protectStoredConnector(
  env: Env,
  scope: Scope,
  holder: string,
  definition: ConnectorDefinition,
): Promise<Protected<ConnectorDefinition> | null> {
  const owner = secretOwner(holder);
  const complete = completed(definition, await readableSecrets(env, scope, owner));
  return complete && { ...partsOf(complete), writes: await secretsReplace(env, scope, owner, complete) };
}

/** The same for a run. If the connector's secrets are no longer the run's, the run gets a copy of its own. */
export async function protectFrozenConnector(
  env: Env,
  scope: Scope,
  runId: string,
  frozen: FrozenConnector,
): Promise<Protected<FrozenConnector> | null> {
  const stored = await readableSecrets(env, scope, frozen.secret_owner);
  const complete = completed(frozen.definition, stored);
  if (!complete) return null;
  const { kept: definition, secrets } = partsOf(complete);
  const isShared = secretSlots(complete).every(({ key, value }) => stored?.values[key] === value);
  const secret_owner = isShared ? frozen.secret_owner : secretOwner(runId);
  const writes = isShared ? [] : await secretsReplace(env, scope, secret_owner, complete);
  return { kept: { ...frozen, definition, fingerprint: fingerprintOf(definition), secret_owner }, secrets, writes };
}

/** With all of its secrets, old and new. One that was since typed for another address stays empty. */
function completed(definition: ConnectorDefinition, stored: StoredSecrets | null): ConnectorDefinition | null {
  const isFor =
    definition.relay === stored?.destinations.relay &&
    secretOrigins(definition).every((origin) => isAmongOrigins(origin, stored?.destinations.origins ?? []));
  const tokenOrigin = definition.oauth && new URL(definition.oauth.token_url).origin;
  const filled = mapSecrets(definition, ({ key }) => {
    const mayUse = isFor && (key !== "oauth" || tokenOrigin === stored?.destinations.token_origin);
    return (mayUse && stored?.values[key]) || "";
  });
  const complete = protectStored(filled);
  return fingerprintOf(complete) === fingerprintOf(filled) ? null : complete;
}

function partsOf(complete: ConnectorDefinition): Omit<Protected<ConnectorDefinition>, "writes"> {
  return { kept: withoutSecrets(complete), secrets: secretSlots(complete).map(({ value }) => value) };
}

/** A lost master key must not close the project, in which its secrets are typed again. */
function readableSecrets(env: Env, scope: Scope, owner: string): Promise<StoredSecrets | null> {
  return readStoredSecrets(env, scope, owner).catch(unlessRefused);
}
