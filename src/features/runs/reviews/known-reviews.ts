import type { ReviewDecision } from "../../../core/contracts/score.ts";
import type { BaselineCases } from "../../../core/verdict/baseline/next-baseline.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Plan } from "../plan.ts";
import { runObject } from "../reach-run.ts";
import { selectReviews } from "./queries.ts";

/** By their keys. */
export type Reviews = Map<string, ReviewDecision>;

/** The reviews that a run's answers may inherit: its baseline's, those of the run that it scores anew, and its suite's. */
export async function knownReviews(env: Env, plan: Plan, baseline: BaselineCases | null): Promise<Reviews> {
  const { source, scope } = plan;
  const known: Reviews = new Map();
  for (const [key, status] of baseline?.cases.reviews ?? []) {
    known.set(key, { status, note: "", reviewer: "The baseline", reviewed_at: baseline?.header.approved_at ?? "" });
  }
  const rescored = source.type === "run" && (await runObject(env, scope, source.id).reviews());
  for (const [key, decision] of rescored || []) known.set(key, decision);
  for (const { key, decision } of await selectReviews(database(env), plan)) {
    if (decision) known.set(key, decision);
    else known.delete(key);
  }
  return known;
}
