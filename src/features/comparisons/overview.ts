import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { SuiteOverview, TrendPoint } from "../../core/contracts/comparison.ts";
import type { Run } from "../../core/contracts/run.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { selectBaselines } from "../baselines/index.ts";
import { listRuns } from "../runs/index.ts";
import { listSuites } from "../suites/index.ts";

export async function overview(
  env: Env,
  scope: Scope,
  query: PageQuery & { runs: number },
): Promise<Page<SuiteOverview>> {
  const [suites, baselines] = await Promise.all([
    listSuites(env, scope, query),
    selectBaselines(database(env), scope, { statuses: ["active"] }),
  ]);
  const items: SuiteOverview[] = [];
  // One suite at a time, so that only one suite's summaries are in memory.
  for (const { id, name } of suites.items) {
    const [completed, latest] = await Promise.all([
      listRuns(env, scope, { suite: id, status: "completed", whole: true, limit: query.runs }),
      listRuns(env, scope, { suite: id, limit: 1 }),
    ]);
    const open = latest.items.find(({ status }) => status !== "completed" && status !== "cancelled");
    const baseline = baselines.find(({ suite_id }) => suite_id === id);
    items.push({
      id,
      name,
      baseline_id: baseline?.id ?? null,
      baseline_run_id: baseline?.run_id ?? null,
      open_run: open ? { id: open.id, number: open.number, status: open.status } : null,
      trend: completed.items.flatMap((run) => trendPoint(run) ?? []).reverse(),
    });
  }
  return { items, next_cursor: suites.next_cursor };
}

function trendPoint({ id, number, created_at, labels, verdict, figures }: Run): TrendPoint | null {
  if (!verdict || !figures) return null;
  const { pass_rate, latency_ms, cost_usd, judge_cost_usd } = figures;
  return {
    run_id: id,
    number,
    created_at,
    labels,
    outcome: verdict.outcome,
    reason: verdict.reasons[0] ?? "",
    pass_rate,
    latency_p50_ms: latency_ms?.p50.value ?? null,
    latency_p95_ms: latency_ms?.p95.value ?? null,
    cost_usd,
    judge_cost_usd,
  };
}
