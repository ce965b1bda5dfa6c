import type { JudgeDefinition, JudgeSettings } from "../../core/contracts/judge.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { requireRole } from "../identity/index.ts";
import { keyDelete, keyWrites, resolveKey } from "./keys.ts";

/** Gives what a suite may keep of its own judge, and the writes that store its key. */
export async function prepareInlineJudge(
  env: Env,
  scope: Scope,
  actor: Actor,
  suiteId: string,
  definition: JudgeDefinition,
): Promise<{ kept: JudgeSettings; writes: Statement[] }> {
  requireRole(actor, "admin", "Defining a judge in a suite");
  const db = database(env);
  const { api_key: _key, ...settings } = definition;
  const key = await resolveKey(env, scope, suiteId, definition);
  const writes = [
    auditEntry(db, scope, actor, { action: "judge.saved_inline", target: { id: suiteId } }),
    ...(await keyWrites(env, scope, suiteId, settings, key)),
  ];
  return { kept: settings, writes };
}

export function inlineJudgeDelete(env: Env, scope: Scope, suiteId: string): Statement {
  return keyDelete(database(env), scope, suiteId);
}
