import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { Evaluator, EvaluatorDefinition, EvaluatorVersion } from "../../core/contracts/evaluator.ts";
import { checkDefinition, fingerprintOf, needsJudge } from "../../core/scoring/index.ts";
import { database } from "../../platform/db/database.ts";
import { toPage } from "../../platform/db/paging.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { type EvaluatorRow, evaluatorsAfter, findEvaluator, selectVersions, stepsByKey } from "./queries.ts";

export async function getEvaluator(env: Env, scope: Scope, id: string): Promise<Evaluator> {
  return presentEvaluator(env, scope, await findEvaluator(database(env), scope, id));
}

export async function listEvaluators(env: Env, scope: Scope, query: PageQuery): Promise<Page<Evaluator>> {
  const page = toPage(await evaluatorsAfter(database(env), scope, query), query, (row) => row);
  return { ...page, items: await presentEvaluators(env, scope, page.items) };
}

export async function listVersions(
  env: Env,
  scope: Scope,
  id: string,
  query: PageQuery,
): Promise<Page<EvaluatorVersion>> {
  const page = await selectVersions(database(env), scope, id, query);
  const items = page.items.map(async (item) => ({ ...item, fingerprint: await fingerprintNow(item.definition) }));
  return { ...page, items: await Promise.all(items) };
}

export async function presentEvaluator(env: Env, scope: Scope, row: EvaluatorRow): Promise<Evaluator> {
  return present(row, await stepsOf(env, scope, [row]));
}

export async function presentEvaluators(env: Env, scope: Scope, rows: EvaluatorRow[]): Promise<Evaluator[]> {
  const steps = await stepsOf(env, scope, rows);
  return Promise.all(rows.map((row) => present(row, steps)));
}

function stepsOf(env: Env, scope: Scope, rows: EvaluatorRow[]): Promise<Map<string, string[]>> {
  const keys = rows.flatMap((row) => row.stepsKey ?? []);
  return stepsByKey(database(env), scope, keys);
}

/** Not stored, since a new version of a metric changes it. */
function fingerprintNow(definition: EvaluatorDefinition): Promise<string> {
  return fingerprintOf(checkDefinition(definition).evaluator);
}

async function present(row: EvaluatorRow, steps: Map<string, string[]>): Promise<Evaluator> {
  const { id, name, version, definition, threshold, scale, warnings, stepsKey, createdAt, updatedAt } = row;
  return {
    id,
    name,
    type: definition.type,
    version,
    definition,
    threshold,
    scale,
    needs_judge: needsJudge(definition) || definition.uses_pass2 === true,
    fingerprint: await fingerprintNow(definition),
    drafted_steps: steps.get(stepsKey ?? "") ?? null,
    warnings,
    created_at: createdAt,
    updated_at: updatedAt,
  };
}
