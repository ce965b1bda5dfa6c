import type { JudgeDefinition, JudgeSettings } from "../../core/contracts/judge.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database, type Statement } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { requireRole } from "../identity/index.ts";
import { completeJudge, keyDelete, secretsOf, storeJudge } from "./keys.ts";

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
  const { kept, writes } = await storeJudge(env, scope, suiteId, await completeJudge(env, scope, suiteId, definition));
  const audit = auditEntry(db, scope, actor, { action: "judge.saved_inline", target: { id: suiteId } });
  return { kept, writes: [audit, ...writes] };
}

/** The same for a run's copy. A key that `definition` leaves empty comes from the suite. */
export async function copyInlineJudge(
  env: Env,
  scope: Scope,
  suiteId: string,
  runId: string,
  definition: JudgeDefinition,
): Promise<{ kept: JudgeSettings; writes: Statement[] }> {
  const complete = await completeJudge(env, scope, suiteId, definition);
  const { kept, writes } = await storeJudge(env, scope, runId, complete);
  return { kept, writes: secretsOf(complete).length > 0 ? writes : [] };
}

/** `holder` is the id of a suite or of a run. */
export function inlineJudgeDelete(env: Env, scope: Scope, holder: string): Statement {
  return keyDelete(database(env), scope, holder);
}
