import { conflict } from "../../core/errors.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { loadUsage } from "../usage/index.ts";
import { evaluatorDeletes, findEvaluator } from "./queries.ts";
import { findBuiltIn } from "./resolve-evaluators.ts";
import { assertMayChangeScorers, savedScorerDelete } from "./scorers.ts";

export async function deleteEvaluator(env: Env, scope: Scope, actor: Actor, id: string): Promise<void> {
  const db = database(env);
  const { name, definition } = await findEvaluator(db, scope, id);
  assertMayChangeScorers(actor, [definition], []);
  // With any other id, what uses it fails to start. With this one it would go on, and be scored in another way.
  const [user] = findBuiltIn(id) ? (await loadUsage(env, scope)).dependentsOf("evaluator", { id, name }) : [];
  if (user) {
    const cause = `The ${user.kind} "${user.name}" uses this evaluator, and would get the built-in one of the same id instead.`;
    throw conflict("in_use", `${cause} Remove it from there first.`);
  }
  await db.batch([
    auditEntry(db, scope, actor, { action: "evaluator.deleted", target: { id, name } }),
    savedScorerDelete(env, scope, id),
    ...evaluatorDeletes(db, scope, id),
  ]);
}
