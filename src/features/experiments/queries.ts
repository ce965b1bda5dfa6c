import { and, desc, eq } from "drizzle-orm";
import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { ExperimentRef } from "../../core/contracts/experiment.ts";
import { notFound } from "../../core/errors.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { olderThanCursor, toPage } from "../../platform/db/paging.ts";
import { experiments } from "../../platform/db/schema/experiments.ts";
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
