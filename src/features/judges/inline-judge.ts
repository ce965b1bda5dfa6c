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

/** The same for a run's copy. A key that `definition` leaves empty comes from the suite. */
export async function copyInlineJudge(
  env: Env,
  scope: Scope,
  suiteId: string,
  runId: string,
  definition: JudgeDefinition,
): Promise<{ kept: JudgeSettings; writes: Statement[] }> {
  const { api_key: _key, ...settings } = definition;
  const key = await resolveKey(env, scope, suiteId, definition);
  return { kept: settings, writes: key ? await keyWrites(env, scope, runId, settings, key) : [] };
}

/** `holder` is the id of a suite or of a run. */
export function inlineJudgeDelete(env: Env, scope: Scope, holder: string): Statement {
  return keyDelete(database(env), scope, holder);
}
