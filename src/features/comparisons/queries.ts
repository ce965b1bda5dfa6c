import { and, desc, eq } from "drizzle-orm";
import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { ComparisonRef } from "../../core/contracts/comparison.ts";
import { notFound } from "../../core/errors.ts";
import type { Database } from "../../platform/db/database.ts";
import { olderThanCursor, toPage } from "../../platform/db/paging.ts";
import { comparisons } from "../../platform/db/schema/comparisons.ts";
import { newId } from "../../platform/ids.ts";
import type { Scope } from "../../platform/scope.ts";

type Row = typeof comparisons.$inferSelect;

function present({ id, baseId, candidateId, createdAt }: Row): ComparisonRef {
  return { id, base_id: baseId, candidate_id: candidateId, created_at: createdAt };
}

/** Gives the pair's row, which is new only the first time. */
export async function rememberPair(
  db: Database,
  scope: Scope,
  pair: Pick<Row, "baseId" | "baseRunId" | "candidateId">,
): Promise<ComparisonRef> {
  const { projectId } = scope;
  const same = and(eq(comparisons.candidateId, pair.candidateId), eq(comparisons.baseId, pair.baseId));
  const [, [row]] = await db.batch([
    db
      .insert(comparisons)
      .values({ id: newId("cmp"), projectId, ...pair, createdAt: new Date().toISOString() })
      .onConflictDoNothing(),
    db
      .select()
      .from(comparisons)
      .where(and(eq(comparisons.projectId, projectId), same)),
  ]);
  if (!row) throw notFound("run");
  return present(row);
}

export async function findComparison(db: Database, scope: Scope, id: string): Promise<ComparisonRef> {
  const [row] = await db
    .select()
    .from(comparisons)
    .where(and(eq(comparisons.projectId, scope.projectId), eq(comparisons.id, id)));
  if (!row) throw notFound("comparison");
  return present(row);
}

export async function pageComparisons(db: Database, scope: Scope, query: PageQuery): Promise<Page<ComparisonRef>> {
  const rows = await db
    .select()
    .from(comparisons)
    .where(and(eq(comparisons.projectId, scope.projectId), olderThanCursor(comparisons.id, query)))
    .orderBy(desc(comparisons.id))
    .limit(query.limit + 1);
  return toPage(rows, query, present);
}
