import type { JudgeDefinition, JudgeSettings } from "../../core/contracts/judge.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { requireRole } from "../identity/index.ts";
import { keyDelete, keyWrites, resolveKey } from "./keys.ts";

/** Moves the key of a suite's own judge into the secrets, and returns what the suite may store. */
export async function saveInlineJudge(
  env: Env,
  scope: Scope,
  actor: Actor,
  suiteId: string,
  definition: JudgeDefinition,
): Promise<JudgeSettings> {
  requireRole(actor, "admin", "Defining a judge in a suite");
  const db = database(env);
  const { api_key: _key, ...settings } = definition;
  const key = await resolveKey(env, scope, suiteId, definition);
  await db.batch([
    auditEntry(db, scope, actor, { action: "judge.saved_inline", target: { id: suiteId } }),
    ...(await keyWrites(env, scope, suiteId, settings, key)),
  ]);
  return settings;
}

export async function deleteInlineJudge(env: Env, scope: Scope, suiteId: string): Promise<void> {
  const db = database(env);
  await db.batch([keyDelete(db, scope, suiteId)]);
}
