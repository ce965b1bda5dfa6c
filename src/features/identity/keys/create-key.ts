import type { ApiKey, NewApiKey } from "../../../core/contracts/identity.ts";
import { invalid } from "../../../core/errors.ts";
import { auditEntry } from "../../../platform/audit.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import { hashToken, randomToken } from "../../../platform/secrets/tokens.ts";
import { requireRole } from "../roles.ts";
import { findKey, insertKey, type KeyRow } from "./queries.ts";
import { getKey } from "./read-keys.ts";

export const KEY_PREFIX = "plk_";

export async function createKey(
  env: Env,
  scope: Scope,
  actor: Actor,
  input: NewApiKey,
): Promise<ApiKey & { key: string }> {
  requireRole(actor, input.role === "ingest" ? "member" : input.role, `Making a key with the ${input.role} role`);
  const wanted = input.expires_at ? new Date(input.expires_at).toISOString() : null;
  if (wanted && wanted <= new Date().toISOString()) {
    throw invalid("invalid_input", "expires_at: This is in the past. Choose a later time, or leave it out.");
  }
  // A key made with a key answers to the same person, and cannot outlive it.
  const parent = actor.type === "api_key" ? await findKey(database(env), scope, actor.id) : undefined;
  const [expiresAt = null] = [wanted, parent?.expiresAt].filter(Boolean).sort();
  const row = {
    id: newId("key"),
    name: input.name,
    role: input.role,
    makerId: parent ? parent.makerId : actor.id,
    expiresAt,
  };
  const key = KEY_PREFIX + randomToken();
  await storeKey(env, scope, actor, row, key);
  return { ...(await getKey(env, scope, row.id)), key };
}

export async function storeKey(
  env: Env,
  scope: Scope,
  actor: Actor,
  row: Pick<KeyRow, "id" | "name" | "role" | "makerId" | "expiresAt">,
  key: string,
): Promise<void> {
  const db = database(env);
  await db.batch([
    insertKey(db, scope, { ...row, hash: hashToken(key), hint: key.slice(-4), createdAt: new Date().toISOString() }),
    auditEntry(db, scope, actor, { action: "api_key.created", target: row, details: { role: row.role } }),
  ]);
}
