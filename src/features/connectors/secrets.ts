import type { ConnectorDefinition } from "../../core/contracts/connector.ts";
import { protectCredentials } from "../../core/credentials/protect.ts";
import { protectStored } from "../../core/credentials/protect-stored.ts";
import { checkConnector } from "../../core/request/check.ts";
import { isAmongOrigins, secretOrigins } from "../../core/request/origins.ts";
import { mapSecrets, secretSlots } from "../../core/request/secret-slots.ts";
import { refusalAt } from "../../core/validation/error-place.ts";
import { database, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { DESTINATIONS, readSecrets, secretDeletes, secretWrites } from "../../platform/secrets/index.ts";
import { signerOf } from "./signing/signed-fetch.ts";

/** Where secrets may go. It is sealed with them, so a run that froze an older address cannot send them there. */
export interface Destinations {
  origins: string[];
  token_origin: string | null;
  /** Whoever runs a relay sees what it sends. */
  relay?: string;
}

export interface StoredSecrets {
  values: Record<string, string>;
  destinations: Destinations;
}

const NOWHERE: Destinations = { origins: [], token_origin: null };

/** `holder` is a connector's id, or that of the suite that defines it. */
export function secretOwner(holder: string): string {
  return `${holder}:connector`;
}

export function destinationsOf(definition: ConnectorDefinition): Destinations {
  const { oauth, relay } = definition;
  return { origins: secretOrigins(definition), token_origin: oauth ? new URL(oauth.token_url).origin : null, relay };
}

export async function readStoredSecrets(env: Env, scope: Scope, owner: string): Promise<StoredSecrets> {
  const values = await readSecrets(env, scope, owner);
  const sealed = values[DESTINATIONS];
  return { values, destinations: sealed ? JSON.parse(sealed) : NOWHERE };
}

/**
 * Checks a definition, fills the secrets that it leaves empty from those that `owner` has for its origins, and makes
 * secrets of the credentials that it has in clear.
 */
export async function completeDefinition(
  env: Env,
  scope: Scope,
  owner: string | null,
  definition: ConnectorDefinition,
): Promise<ConnectorDefinition> {
  checkConnector(definition);
  // When every secret is typed again nothing is read, which is the way back from a lost master key.
  const needsStored = owner !== null && secretSlots(definition).some(({ value }) => value === "");
  const stored: StoredSecrets = needsStored
    ? await readStoredSecrets(env, scope, owner)
    : { values: {}, destinations: NOWHERE };
  const { origins, token_origin } = destinationsOf(definition);
  const newOrigin = origins.find((origin) => !isAmongOrigins(origin, stored.destinations.origins));
  const newTokenOrigin = token_origin === stored.destinations.token_origin ? undefined : token_origin;
  const way = definition.relay ? `the relay ${definition.relay}` : "calls without a relay";
  const newWay = definition.relay === stored.destinations.relay ? undefined : way;

  const complete = mapSecrets(definition, ({ key, place, value }) => {
    if (value !== "") return value;
    const kept = stored.values[key];
    if (!kept) throw refusalAt(place, "secret_required", "This secret is empty, and none is stored. Type its value.");
    const unknown = newOrigin ?? newWay ?? (key === "oauth" ? newTokenOrigin : undefined);
    if (!unknown) return kept;
    throw refusalAt(
      place,
      "secret_required",
      `A stored secret is not sent to a new address. Type it again for ${unknown}.`,
    );
  });
  if (needsStored) checkConnector(complete);
  if (complete.signing) await signerOf(complete.signing);
  return protectStored(complete);
}

/** Statements that replace all of an owner's secrets with those of a complete definition. */
export async function secretsReplace(
  env: Env,
  scope: Scope,
  owner: string,
  complete: ConnectorDefinition,
): Promise<Statement[]> {
  const entries = secretSlots(complete).map(({ key, value }) => [key, value]);
  if (entries.length > 0) entries.push([DESTINATIONS, JSON.stringify(destinationsOf(complete))]);
  return [
    secretDeletes(database(env), scope, owner),
    ...(await secretWrites(env, scope, owner, Object.fromEntries(entries))),
  ];
}

/** For the audit log: which secrets a definition gives a value. */
export function typedSecrets(definition: ConnectorDefinition): string[] {
  return secretSlots(protectCredentials(definition)).flatMap(({ key, value }) => (value === "" ? [] : [key]));
}
