import type { Page } from "../../core/contracts/common.ts";
import type { ExperimentCase, ExperimentCaseQuery } from "../../core/contracts/experiment.ts";
import { scoresOf } from "../../core/experiments/variant-table.ts";
import { offsetOf } from "../../platform/db/paging.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { runAttempts, runOutcomesOf } from "../runs/index.ts";
import { measureVariants } from "./measure-variants.ts";
import type { OpenExperiment } from "./open-experiment.ts";

const CASES_IN_A_BATCH = 1_000;

export async function listExperimentCases(
  env: Env,
  scope: Scope,
  opened: OpenExperiment,
  query: ExperimentCaseQuery,
): Promise<Page<ExperimentCase> & { total: number }> {
  const { caseIds, disagreeing } = await measureVariants(env, scope, opened);
  const ids = query.only ? disagreeing : caseIds;
  const [from, to] = [offsetOf(query), offsetOf(query) + query.limit];
  return {
    items: await casesOf(env, scope, opened, ids.slice(from, to)),
    next_cursor: to < ids.length ? String(to) : null,
    total: ids.length,
  };
}

export async function* allExperimentCases(
  env: Env,
  scope: Scope,
  opened: OpenExperiment,
): AsyncGenerator<ExperimentCase> {
  const { caseIds } = await measureVariants(env, scope, opened);
  for (let from = 0; from < caseIds.length; from += CASES_IN_A_BATCH) {
    yield* await casesOf(env, scope, opened, caseIds.slice(from, from + CASES_IN_A_BATCH));
  }
}

async function casesOf(
  env: Env,
  scope: Scope,
  { variants }: OpenExperiment,
  caseIds: string[],
): Promise<ExperimentCase[]> {
  const columns = await Promise.all(
    variants.map(async ({ run }) => {
      const [rows, outcomes] = await Promise.all([
        runAttempts(env, scope, run, caseIds),
        runOutcomesOf(env, scope, run, caseIds),
      ]);
      const { statuses } = scoresOf(outcomes, []);
      return {
        rows: Map.groupBy(rows, ({ case_id }) => case_id),
        statuses: new Map(outcomes.map(({ case_id }, place) => [case_id, statuses[place]])),
      };
    }),
  );
  return caseIds.map((case_id) => {
    const answers = columns.map(({ rows, statuses }) => {
      const status = statuses.get(case_id) ?? null;
      const row = rows.get(case_id)?.find((attempt) => attempt.status === status);
      return { status, text: row?.actual_output ?? row?.error?.message ?? null };
    });
    return {
      case_id,
      input: columns.find(({ rows }) => rows.has(case_id))?.rows.get(case_id)?.[0]?.input ?? "",
      answers,
    };
  });
}
