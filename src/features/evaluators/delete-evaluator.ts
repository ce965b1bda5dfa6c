import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { evaluatorDeletes, findEvaluator } from "./queries.ts";

export async function deleteEvaluator(env: Env, scope: Scope, actor: Actor, id: string): Promise<void> {
  const db = database(env);
  const { name } = await findEvaluator(db, scope, id);
  await db.batch([
    auditEntry(db, scope, actor, { action: "evaluator.deleted", target: { id, name } }),
    ...evaluatorDeletes(db, scope, id),
  ]);
}
