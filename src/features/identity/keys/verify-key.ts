import { AppError } from "../../../core/errors.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import { hashToken } from "../../../platform/secrets/tokens.ts";
import { hoursFromNow } from "../expiry.ts";
import { presentRole } from "./present-role.ts";
import { findKeyByHash, updateKey } from "./queries.ts";

export interface VerifiedKey {
  actor: Actor;
  scope: Scope;
  /** It sends traces with a member's right, and may do nothing else. */
  onlySends: boolean;
}

export async function verifyKey(env: Env, token: string): Promise<VerifiedKey> {
  const db = database(env);
  const found = await findKeyByHash(db, hashToken(token));
  if (!found) throw refusal("invalid_api_key", "This API key is not known here. Check that it was copied whole.");
  const { key, organizationId } = found;
  const now = new Date().toISOString();
  const granted = key.role === "ingest" ? "member" : key.role;
  if (key.revokedAt || (key.makerId && !found.makerRole))
    throw refusal("api_key_revoked", "This API key was revoked. Create a new one.");
  if (key.expiresAt && key.expiresAt <= now) {
    throw refusal("api_key_expired", `This API key expired at ${key.expiresAt}. Create a new one.`);
  }
  const scope = { organizationId, projectId: key.projectId };
  if ((key.lastUsedAt ?? "") < hoursFromNow(-1)) await db.batch([updateKey(db, scope, key.id, { lastUsedAt: now })]);
  const role = presentRole(granted, found.makerRole);
  return { actor: { type: "api_key", id: key.id, name: key.name, role }, scope, onlySends: key.role === "ingest" };
}

function refusal(code: string, message: string): AppError {
  return new AppError("unauthenticated", code, message);
}
