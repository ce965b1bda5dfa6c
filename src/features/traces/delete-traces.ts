import { notFound } from "../../core/errors.ts";
import { type AuditEvent, auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { allShards, shardsFor } from "./reach-shards.ts";
import { catalogOf } from "./storage/catalog-object.ts";

export async function deleteTrace(env: Env, scope: Scope, actor: Actor, traceId: string): Promise<void> {
  const id = traceId.toLowerCase();
  const counts = await Promise.all((await shardsFor(env, scope, id)).map((shard) => shard.erase(id)));
  if (!counts.includes(1)) throw notFound("trace");
  await recordDeletion(env, scope, actor, { action: "trace.deleted", target: { id } });
}

/** Returns once all are gone, and can be repeated if it is cut short. */
export async function deleteTracesOfUser(env: Env, scope: Scope, actor: Actor, userId: string): Promise<number> {
  let deleted = 0;
  for (const shard of await allShards(env, scope)) {
    for (let after: number | null = 0; after !== null; ) {
      const step = await shard.eraseUser(userId, after);
      deleted += step.deleted;
      after = step.next;
    }
  }
  // Without the user's id, which is among what was to be forgotten.
  const event = { action: "user_traces.deleted", target: { id: scope.projectId }, details: { traces: deleted } };
  await recordDeletion(env, scope, actor, event);
  return deleted;
}

async function recordDeletion(env: Env, scope: Scope, actor: Actor, event: AuditEvent): Promise<void> {
  const db = database(env);
  await db.batch([auditEntry(db, scope, actor, event)]);
  await expireTraces(env, scope);
}

/** Applies retention and counts the stored bytes now, which otherwise happens every hour. */
export async function expireTraces(env: Env, scope: Scope): Promise<void> {
  await catalogOf(env, scope).sweep();
}

export async function destroyTraces(env: Env, scope: Scope): Promise<void> {
  await catalogOf(env, scope).destroy(scope);
}
