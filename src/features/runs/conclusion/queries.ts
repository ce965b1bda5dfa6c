import { and, desc, eq, exists, inArray, sql } from "drizzle-orm";
import type { Baseline } from "../../../core/contracts/baseline.ts";
import type { Page, PageQuery } from "../../../core/contracts/common.ts";
import type { Confusion } from "../../../core/contracts/figures.ts";
import type { Database, Statement } from "../../../platform/db/database.ts";
import { olderThanCursor, toPage } from "../../../platform/db/paging.ts";
import { baselines } from "../../../platform/db/schema/baselines.ts";
import { runs } from "../../../platform/db/schema/runs.ts";
import type { Scope } from "../../../platform/scope.ts";

type Row = typeof baselines.$inferSelect;

export interface BaselineFilter {
  id?: string;
  suiteId?: string;
  runId?: string;
  digest?: string;
  statuses?: Baseline["status"][];
}

/** Summaries are large, and D1 serves one query at a time. */
const RUNS_SEARCHED_FOR_REVIEWS = 1_000;

export const IN_FORCE: Baseline["status"][] = ["pending", "active"];

function matching(scope: Scope, { id, suiteId, runId, digest, statuses }: BaselineFilter): ReturnType<typeof and> {
  return and(
    eq(baselines.projectId, scope.projectId),
    id === undefined ? undefined : eq(baselines.id, id),
    suiteId === undefined ? undefined : eq(baselines.suiteId, suiteId),
    runId === undefined ? undefined : eq(baselines.runId, runId),
    digest === undefined ? undefined : eq(baselines.digest, digest),
    statuses && inArray(baselines.status, statuses),
  );
}

function present({ id, status, suiteId, runId, approvedBy, header, cases }: Row): Baseline {
  return { id, status, suite_id: suiteId, run_id: runId, approved_by: approvedBy, ...header, cases };
}

export async function selectBaselines(db: Database, scope: Scope, filter: BaselineFilter): Promise<Baseline[]> {
  const rows = await db.select().from(baselines).where(matching(scope, filter));
  return rows.map(present);
}

export async function pageBaselines(
  db: Database,
  scope: Scope,
  filter: BaselineFilter,
  query: PageQuery,
): Promise<Page<Baseline>> {
  const where = and(matching(scope, filter), olderThanCursor(baselines.id, query));
  const rows = await db
    .select()
    .from(baselines)
    .where(where)
    .orderBy(desc(baselines.id))
    .limit(query.limit + 1);
  return toPage(rows, query, present);
}

export function insertBaseline(db: Database, scope: Scope, baseline: Baseline, digest: string | null): Statement {
  const { id, status, suite_id, run_id, approved_by, cases, ...header } = baseline;
  const row = { id, status, suiteId: suite_id, runId: run_id, approvedBy: approved_by, header, cases, digest };
  return db
    .insert(baselines)
    .values({ ...row, projectId: scope.projectId })
    .onConflictDoNothing();
}

export function retireBaselines(db: Database, scope: Scope, filter: BaselineFilter): Statement {
  return db
    .update(baselines)
    .set({ status: "retired" })
    .where(matching(scope, { statuses: IN_FORCE, ...filter }));
}

export function deleteBaselines(db: Database, scope: Scope, filter: BaselineFilter): Statement {
  return db.delete(baselines).where(matching(scope, filter));
}

/** Records the counts and, unless the approval was withdrawn or overtaken meanwhile, puts it in force. */
export async function activateBaseline(db: Database, scope: Scope, baseline: Baseline): Promise<void> {
  const pending = matching(scope, { id: baseline.id, statuses: ["pending"] });
  const previous = matching(scope, { suiteId: baseline.suite_id ?? "", statuses: ["active"] });
  const stillPending = exists(db.select({ id: baselines.id }).from(baselines).where(pending));
  await db.batch([
    db
      .update(baselines)
      .set({ cases: baseline.cases })
      .where(matching(scope, { id: baseline.id })),
    db.update(baselines).set({ status: "retired" }).where(and(previous, stillPending)),
    db.update(baselines).set({ status: "active" }).where(pending),
  ]);
}

/** The reviews of each definition of an evaluator over the latest runs, the most recently reviewed run's first. */
export function selectReviewCounts(
  db: Database,
  scope: Scope,
  runId?: string,
): Promise<(Confusion & { evaluator_id: string; fingerprint: string })[]> {
  const chosen = and(eq(runs.projectId, scope.projectId), runId === undefined ? undefined : eq(runs.id, runId));
  return db.all(sql`
    SELECT tally.value ->> 'id' AS evaluator_id, tally.value ->> 'fingerprint' AS fingerprint,
      sum(tally.value ->> '$.reviews.both_pass') AS both_pass,
      sum(tally.value ->> '$.reviews.only_reviewer') AS only_reviewer,
      sum(tally.value ->> '$.reviews.only_evaluator') AS only_evaluator,
      sum(tally.value ->> '$.reviews.both_fail') AS both_fail
    FROM (SELECT id, summary FROM ${runs} WHERE ${chosen} ORDER BY id DESC LIMIT ${RUNS_SEARCHED_FOR_REVIEWS}) AS run,
      json_each(run.summary, '$.evaluators') AS tally
    WHERE (SELECT sum(cell.value) FROM json_each(tally.value, '$.reviews') AS cell) > 0
    GROUP BY 1, 2 ORDER BY max(run.id) DESC, 1`);
}
