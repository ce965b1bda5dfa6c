import type { Page } from "../../core/contracts/common.ts";
import type { CaseHistoryEntry } from "../../core/contracts/comparison.ts";
import type { Run } from "../../core/contracts/run.ts";
import type { CaseOutcome } from "../../core/contracts/verdict.ts";
import { notFound } from "../../core/errors.ts";
import { caseStatus, isFlaky, recordOf, valuesById } from "../../core/verdict/checks/case-record.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { getRun, listRuns, runOutcomesOf } from "../runs/index.ts";

export async function caseHistory(
  env: Env,
  scope: Scope,
  runId: string,
  query: { case_id: string; limit: number; cursor?: string },
): Promise<Page<CaseHistoryEntry>> {
  const outcomeIn = async (run: Run): Promise<CaseOutcome | undefined> =>
    (await runOutcomesOf(env, scope, run, [query.case_id]))[0];
  const run = await getRun(env, scope, runId);
  const own = await outcomeIn(run);
  if (!own) throw notFound("case in this run");
  const page = await listRuns(env, scope, { suite: run.suite.id, limit: query.limit, cursor: query.cursor });
  const items = await Promise.all(page.items.map(async (other) => entryOf(other, await outcomeIn(other), own)));
  return { items, next_cursor: page.next_cursor };
}

function entryOf(run: Run, outcome: CaseOutcome | undefined, own: CaseOutcome): CaseHistoryEntry {
  const point = { run_id: run.id, number: run.number, created_at: run.created_at, labels: run.labels };
  if (!outcome?.attempts.length)
    return { ...point, status: null, flaky: false, edited: false, attempts: [], values: {} };
  const evaluatorIds = run.evaluators.map(({ id }) => id);
  const record = recordOf(outcome, evaluatorIds);
  return {
    ...point,
    status: caseStatus(record),
    flaky: isFlaky(record),
    edited: outcome.content_hash !== own.content_hash,
    attempts: outcome.attempts.map(({ status, extra }) => ({ status, extra })),
    values: valuesById(record, evaluatorIds),
  };
}
