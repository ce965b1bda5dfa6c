import { and, eq } from "drizzle-orm";
import type { Database } from "../../../platform/db/database.ts";
import { votes } from "../../../platform/db/schema/votes.ts";
import type { Scope } from "../../../platform/scope.ts";

type VoteRow = Omit<typeof votes.$inferSelect, "projectId">;

export function selectVotes(db: Database, { projectId }: Scope, comparisonId: string): Promise<VoteRow[]> {
  return db
    .select()
    .from(votes)
    .where(and(eq(votes.projectId, projectId), eq(votes.comparisonId, comparisonId)));
}

export async function upsertVote(db: Database, { projectId }: Scope, vote: VoteRow): Promise<void> {
  const target = [votes.comparisonId, votes.voter, votes.caseId];
  await db
    .insert(votes)
    .values({ projectId, ...vote })
    .onConflictDoUpdate({ target, set: { value: vote.value } });
}
