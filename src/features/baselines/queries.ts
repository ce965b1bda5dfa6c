import { and, desc, eq, exists, inArray, notExists } from "drizzle-orm";
import type { Baseline } from "../../core/contracts/baseline.ts";
import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { olderThanCursor, toPage } from "../../platform/db/paging.ts";
import { baselines } from "../../platform/db/schema/baselines.ts";
import type { Scope } from "../../platform/scope.ts";
import { presentBaseline, type StoredBaseline } from "./stored-baseline.ts";

type Row = typeof baselines.$inferSelect;

export interface BaselineFilter {
  id?: string;
  suiteId?: string;
  runId?: string;
  digest?: string;
  statuses?: Baseline["status"][];
}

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

function fromRow({ id, status, suiteId, runId, approvedBy, header, cases }: Row): StoredBaseline {
  return { id, status, suite_id: suiteId, run_id: runId, approved_by: approvedBy, ...header, cases };
}

/** Newest first. */
export async function selectBaselines(db: Database, scope: Scope, filter: BaselineFilter): Promise<StoredBaseline[]> {
  const rows = await db.select().from(baselines).where(matching(scope, filter)).orderBy(desc(baselines.id));
  return rows.map(fromRow);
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
  return toPage(rows, query, (row) => presentBaseline(fromRow(row)));
}

function rowOf({
  id,
  status,
  suite_id,
  run_id,
  approved_by,
  cases,
  ...header
}: StoredBaseline): Omit<Row, "projectId" | "digest"> {
  return { id, status, suiteId: suite_id, runId: run_id, approvedBy: approved_by, header, cases };
}

export function insertBaseline(db: Database, scope: Scope, baseline: StoredBaseline, digest: string | null): Statement {
  return db
    .insert(baselines)
    .values({ ...rowOf(baseline), digest, projectId: scope.projectId })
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

/** Only while its status is one of `from`. */
export async function updateBaseline(
  db: Database,
  scope: Scope,
  baseline: StoredBaseline,
  from: Baseline["status"][],
): Promise<void> {
  await db
    .update(baselines)
    .set(rowOf(baseline))
    .where(matching(scope, { id: baseline.id, statuses: from }));
}

/** Does nothing if the approval was withdrawn meanwhile, or the baseline in force is no longer `previousId`. */
export async function activateBaseline(
  db: Database,
  scope: Scope,
  baseline: StoredBaseline,
  previousId: string | null,
): Promise<void> {
  const idsOf = (filter: BaselineFilter) =>
    db.select({ id: baselines.id }).from(baselines).where(matching(scope, filter));
  const active: BaselineFilter = { suiteId: baseline.suite_id ?? "", statuses: ["active"] };
  const follows = previousId ? exists(idsOf({ ...active, id: previousId })) : notExists(idsOf(active));
  await db.batch([
    db
      .update(baselines)
      .set(rowOf({ ...baseline, status: "active" }))
      .where(and(matching(scope, { id: baseline.id, statuses: ["pending"] }), follows)),
    db
      .update(baselines)
      .set({ status: "retired" })
      .where(and(matching(scope, { ...active, id: previousId ?? "" }), exists(idsOf({ ...active, id: baseline.id })))),
  ]);
}
