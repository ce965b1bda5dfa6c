import { randomBytes } from "node:crypto";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { secretWrites } from "../../platform/secrets/index.ts";

/** In the form that the Standard Webhooks libraries take. */
export function newSigningSecret(): string {
  return `whsec_${randomBytes(32).toString("base64")}`;
}

export async function replaceSecret(
  env: Env,
  scope: Scope,
  actor: Actor,
  change: { action: string; owner: { id: string; name: string }; secret: string },
): Promise<{ secret: string }> {
  const db = database(env);
  const { action, owner, secret } = change;
  await db.batch([
    auditEntry(db, scope, actor, { action, target: owner }),
    ...(await secretWrites(env, scope, owner.id, { secret })),
  ]);
  return { secret };
}
