import { and, desc, eq, inArray, lt, ne, notInArray, type SQL, sql } from "drizzle-orm";
import type { Page } from "../../core/contracts/common.ts";
import type { Confusion } from "../../core/contracts/figures.ts";
import type { RunListQuery } from "../../core/contracts/routes/runs.ts";
import type { Run } from "../../core/contracts/run.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { olderThanCursor, toPage } from "../../platform/db/paging.ts";
import { projects } from "../../platform/db/schema/projects.ts";
import { runs } from "../../platform/db/schema/runs.ts";
import type { Scope } from "../../platform/scope.ts";
import type { Plan } from "./plan.ts";

/** Summaries are large, and D1 serves one query at a time. */
const RUNS_SEARCHED_FOR_REVIEWS = 1_000;

function within(scope: Scope, ...conditions: (SQL | undefined)[]): SQL | undefined {
  return and(eq(runs.projectId, scope.projectId), ...conditions);
}

/** Gives the run its row and its number. `null` if its idempotency key is taken, or its project is being deleted. */
export async function registerRun(db: Database, plan: Plan, run: Run): Promise<number | null> {
  const { scope } = plan;
  const row = db
    .select({
      id: sql`${plan.id}`.as("id"),
      projectId: projects.id,
      suiteId: sql`${plan.suite.id}`.as("suite_id"),
      number: sql`${projects.lastRunNumber} + 1`.as("number"),
      status: sql`${run.status}`.as("status"),
      idempotencyKey: sql`${plan.idempotencyKey}`.as("idempotency_key"),
      summary: sql`${JSON.stringify(run)}`.as("summary"),
      createdAt: sql`${plan.createdAt}`.as("created_at"),
    })
    .from(projects)
    .where(and(eq(projects.id, scope.projectId), sql`${projects.deletedAt} IS NULL`));
  const itsNumber = db
    .select({ number: runs.number })
    .from(runs)
    .where(within(scope, eq(runs.id, plan.id)));
  const [, [registered]] = await db.batch([
    db.insert(runs).select(row).onConflictDoNothing(),
    itsNumber,
    db
      .update(projects)
      .set({ lastRunNumber: sql`max(${projects.lastRunNumber}, coalesce(${itsNumber}, 0))` })
      .where(eq(projects.id, scope.projectId)),
  ]);
  return registered?.number ?? null;
}

export function updateSummary(db: Database, scope: Scope, run: Run): Statement {
  return db
    .update(runs)
    .set({ status: run.status, summary: run })
    .where(within(scope, eq(runs.id, run.id)));
}

export async function runExists(db: Database, scope: Scope, id: string): Promise<boolean> {
  return (await db.$count(runs, within(scope, eq(runs.id, id)))) > 0;
}

export async function findByIdempotencyKey(db: Database, scope: Scope, key: string): Promise<string | null> {
  const [row] = await db
    .select({ id: runs.id })
    .from(runs)
    .where(within(scope, eq(runs.idempotencyKey, key)));
  return row?.id ?? null;
}

const WAS_ASKED = sql`${runs.summary} ->> 'rescored_from' IS NULL`;
const TOOK_ALL_CASES = sql`${runs.summary} ->> 'selection' IS NULL AND ${runs.summary} ->> 'experiment_id' IS NULL`;

export async function newestAskedRunId(db: Database, { scope, suite }: Plan): Promise<string | undefined> {
  const [row] = await db
    .select({ id: runs.id })
    .from(runs)
    .where(within(scope, eq(runs.suiteId, suite.id), WAS_ASKED))
    .orderBy(desc(runs.id))
    .limit(1);
  return row?.id;
}

const NAME_AND_LABELS = sql`json_extract(${runs.summary}, '$.suite.name') || coalesce(
  (select group_concat(' ' || key || '=' || value, '') from json_each(${runs.summary}, '$.labels')), '')`;

/** `whole` leaves out runs of a selection or of an experiment, and those that scored stored answers. */
export type RunSearch = RunListQuery & { whole?: boolean };

export async function pageRuns(db: Database, scope: Scope, query: RunSearch): Promise<Page<Run>> {
  const { suite, status, outcome, search } = query;
  const hasStatus = status === "unfinished" ? ne(runs.status, "completed") : status && eq(runs.status, status);
  const rows = await db
    .select({ id: runs.id, number: runs.number, summary: runs.summary })
    .from(runs)
    .where(
      within(
        scope,
        suite ? eq(runs.suiteId, suite) : undefined,
        hasStatus,
        outcome &&
          and(eq(runs.status, "completed"), sql`json_extract(${runs.summary}, '$.verdict.outcome') = ${outcome}`),
        search ? sql`instr(lower(${NAME_AND_LABELS}), lower(${search})) > 0` : undefined,
        query.number ? eq(runs.number, query.number) : undefined,
        query.whole ? and(WAS_ASKED, TOOK_ALL_CASES) : undefined,
        olderThanCursor(runs.id, query),
      ),
    )
    .orderBy(desc(runs.id))
    .limit(query.limit + 1);
  return toPage(rows, query, ({ number, summary }) => ({ ...summary, number }));
}

export async function selectStoppedBefore(
  db: Database,
  scope: Scope,
  { before, except, limit }: { before: string; except: string[]; limit: number },
): Promise<string[]> {
  const stopped = inArray(runs.status, ["completed", "cancelled", "paused"]);
  // One bound list, since D1 takes only 100 parameters.
  const spared = notInArray(runs.id, sql`(SELECT value FROM json_each(${JSON.stringify(except)}))`);
  const rows = await db
    .select({ id: runs.id })
    .from(runs)
    .where(within(scope, stopped, spared, lt(runs.createdAt, before)))
    .orderBy(runs.id)
    .limit(limit);
  return rows.map(({ id }) => id);
}

export async function deleteRunRow(db: Database, scope: Scope, id: string): Promise<void> {
  await db.delete(runs).where(within(scope, eq(runs.id, id)));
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
