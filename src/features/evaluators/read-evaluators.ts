import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { Evaluator } from "../../core/contracts/evaluator.ts";
import { needsJudge } from "../../core/scoring/index.ts";
import { database } from "../../platform/db/database.ts";
import { toPage } from "../../platform/db/paging.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { type EvaluatorRow, evaluatorsAfter, findEvaluator, stepsByKey } from "./queries.ts";

export async function getEvaluator(env: Env, scope: Scope, id: string): Promise<Evaluator> {
  return presentEvaluator(env, scope, await findEvaluator(database(env), scope, id));
}

export async function listEvaluators(env: Env, scope: Scope, query: PageQuery): Promise<Page<Evaluator>> {
  const rows = await evaluatorsAfter(database(env), scope, query);
  return toPage(rows, query, await presenterFor(env, scope, rows));
}

export async function presentEvaluator(env: Env, scope: Scope, row: EvaluatorRow): Promise<Evaluator> {
  return (await presenterFor(env, scope, [row]))(row);
}

export async function presentEvaluators(env: Env, scope: Scope, rows: EvaluatorRow[]): Promise<Evaluator[]> {
  return rows.map(await presenterFor(env, scope, rows));
}

async function presenterFor(env: Env, scope: Scope, rows: EvaluatorRow[]): Promise<(row: EvaluatorRow) => Evaluator> {
  const keys = rows.flatMap((row) => row.stepsKey ?? []);
  const steps = await stepsByKey(database(env), scope, keys);
  return ({ id, name, version, definition, threshold, scale, warnings, stepsKey, createdAt, updatedAt }) => ({
    id,
    name,
    type: definition.type,
    version,
    definition,
    threshold,
    scale,
    needs_judge: needsJudge(definition) || definition.uses_pass2 === true,
    drafted_steps: steps.get(stepsKey ?? "") ?? null,
    warnings,
    created_at: createdAt,
    updated_at: updatedAt,
  });
}
