import { and, desc, eq, lt, notExists, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { ExperimentRef } from "../../core/contracts/experiment.ts";
import { notFound } from "../../core/errors.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { olderThanCursor, toPage } from "../../platform/db/paging.ts";
import { experiments } from "../../platform/db/schema/experiments.ts";
import { runs } from "../../platform/db/schema/runs.ts";
import type { Scope } from "../../platform/scope.ts";

export function insertExperiment(db: Database, { projectId }: Scope, about: ExperimentRef): Statement {
  return db.insert(experiments).values({ id: about.id, projectId, suiteId: about.suite.id, about });
}

export async function findExperiment(db: Database, { projectId }: Scope, id: string): Promise<ExperimentRef> {
  const [row] = await db
    .select()
    .from(experiments)
    .where(and(eq(experiments.projectId, projectId), eq(experiments.id, id)));
  if (!row) throw notFound("experiment");
  return row.about;
}

export async function pageExperiments(
  db: Database,
  { projectId }: Scope,
  query: PageQuery & { suite?: string },
): Promise<Page<ExperimentRef>> {
  const ofSuite = query.suite ? eq(experiments.suiteId, query.suite) : undefined;
  const rows = await db
    .select()
    .from(experiments)
    .where(and(eq(experiments.projectId, projectId), ofSuite, olderThanCursor(experiments.id, query)))
    .orderBy(desc(experiments.id))
    .limit(query.limit + 1);
  return toPage(rows, query, ({ about }) => about);
}

export function deleteExperimentRow(db: Database, { projectId }: Scope, id: string): Statement {
  return db.delete(experiments).where(and(eq(experiments.projectId, projectId), eq(experiments.id, id)));
}

/** Those that began before this time, and have no run left. */
export async function deleteExpiredExperiments(db: Database, { projectId }: Scope, before: string): Promise<void> {
  const own = sql`${runs.id} IN (SELECT value ->> 'run_id' FROM json_each(${experiments.about}, '$.variants'))`;
  const kept = db
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.projectId, projectId), own));
  const isOld = lt(sql`${experiments.about} ->> 'created_at'`, before);
  await db.delete(experiments).where(and(eq(experiments.projectId, projectId), isOld, notExists(kept)));
}
