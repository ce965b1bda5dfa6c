import { and, eq } from "drizzle-orm";
import type { ReviewDecision } from "../../../core/contracts/score.ts";
import type { Database } from "../../../platform/db/database.ts";
import { reviews } from "../../../platform/db/schema/reviews.ts";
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

export function selectReviews(
  db: Database,
  { scope, suite }: Plan,
): Promise<{ key: string; decision: ReviewDecision | null }[]> {
  return db
    .select({ key: reviews.key, decision: reviews.decision })
    .from(reviews)
    .where(and(eq(reviews.projectId, scope.projectId), eq(reviews.suiteId, suite.id)));
}
