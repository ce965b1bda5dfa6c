import { and, desc, eq, exists, ne, sql } from "drizzle-orm";
import type { ReviewDecision } from "../../../core/contracts/score.ts";
import type { Database } from "../../../platform/db/database.ts";
import { reviews } from "../../../platform/db/schema/reviews.ts";
import { runs } from "../../../platform/db/schema/runs.ts";
import type { Scope } from "../../../platform/scope.ts";
import type { Plan } from "../plan.ts";

export async function upsertReview(
  db: Database,
  { scope, suite, id: runId }: Plan,
  key: string,
  decision: ReviewDecision | null,
): Promise<void> {
  await db
    .insert(reviews)
    .values({ projectId: scope.projectId, suiteId: suite.id, key, runId, decision })
    .onConflictDoUpdate({ target: [reviews.projectId, reviews.suiteId, reviews.key], set: { runId, decision } });
}

/**
 * Leaves a run's reviews with another run of its suite, so that they go only with the last. A withdrawal that went with
 * its run would bring back the review that the baseline holds.
 */
export async function passOnReviews(db: Database, { projectId }: Scope, runId: string): Promise<void> {
  const other = db
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.projectId, projectId), eq(runs.suiteId, reviews.suiteId), ne(runs.id, runId)))
    .orderBy(desc(runs.id))
    .limit(1);
  await db
    .update(reviews)
    .set({ runId: sql`${other}` })
    .where(and(eq(reviews.projectId, projectId), eq(reviews.runId, runId), exists(other)));
}

export function selectReviews(
  db: Database,
  { scope, suite }: Plan,
): Promise<{ key: string; decision: ReviewDecision | null }[]> {
  return db
    .select({ key: reviews.key, decision: reviews.decision })
    .from(reviews)
    .where(and(eq(reviews.projectId, scope.projectId), eq(reviews.suiteId, suite.id)));
}
