import type { JudgeInput, SavedJudge } from "../../core/contracts/judge.ts";
import { conflict, invalid } from "../../core/errors.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database, isUniqueViolation } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { completeJudge, storeJudge } from "./keys.ts";
import { destinationOf } from "./providers/address.ts";
import { findJudge, type JudgeRow, judgeInsert, judgeUpdate, presentJudge } from "./queries.ts";

export function createJudge(env: Env, scope: Scope, actor: Actor, input: JudgeInput): Promise<SavedJudge> {
  return saveJudge(env, scope, actor, input, null);
}

export async function updateJudge(
  env: Env,
  scope: Scope,
  actor: Actor,
  id: string,
  input: JudgeInput,
): Promise<SavedJudge> {
  const saved = await findJudge(database(env), scope, id);
  const origin = destinationOf(input);
  if (saved.hasKey && origin !== destinationOf(saved.settings) && !input.api_key && input.api_key !== null) {
    const message = `api_key: The stored key is not sent to a new address. Type the key for ${origin}, or give null for none.`;
    throw invalid("judge_key_required", message);
  }
  return saveJudge(env, scope, actor, input, saved);
}

async function saveJudge(
  env: Env,
  scope: Scope,
  actor: Actor,
  input: JudgeInput,
  saved: JudgeRow | null,
): Promise<SavedJudge> {
  const db = database(env);
  const { name, ...definition } = input;
  const complete = await completeJudge(env, scope, saved?.id ?? null, definition);
  const now = new Date().toISOString();
  const { id, createdAt } = saved ?? { id: newId("jdg"), createdAt: now };
  const { kept: settings, writes } = await storeJudge(env, scope, id, complete);
  const row = { id, name, settings, hasKey: complete.api_key !== "", lastTest: null, createdAt, updatedAt: now };
  try {
    await db.batch([
      saved ? judgeUpdate(db, scope, row) : judgeInsert(db, scope, row),
      ...writes,
      auditEntry(db, scope, actor, { action: saved ? "judge.updated" : "judge.created", target: { id, name } }),
    ]);
  } catch (error) {
    throw isUniqueViolation(error) ? conflict("name_taken", `There is already a judge named "${name}".`) : error;
  }
  return presentJudge(row);
}
