import type { ResultDetail, ReviewRequest, ScoreReview } from "../../../core/contracts/result.ts";
import { conflict, notFound } from "../../../core/errors.ts";
import type { Env } from "../../../platform/env.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import { ofLivingRun, reachRun } from "../reach-run.ts";
import { getResult, parseResultId } from "../results/read-results.ts";

interface ScoreAddress {
  run: string;
  result: string;
  evaluator: string;
}

export async function getReview(
  env: Env,
  scope: Scope,
  { run, result, evaluator }: ScoreAddress,
): Promise<ScoreReview> {
  const { id, scores } = await getResult(env, scope, run, result);
  if (!Object.hasOwn(scores, evaluator)) throw notFound("score");
  return { id: `${run}/${id}/${evaluator}`, review: scores[evaluator]?.review ?? null };
}

/** `null` withdraws the review. */
export async function reviewScore(
  env: Env,
  scope: Scope,
  actor: Actor,
  address: ScoreAddress,
  request: ReviewRequest | null,
): Promise<ResultDetail> {
  const run = await reachRun(env, scope, address.run);
  const review = request && { ...request, reviewer: actor.name, reviewed_at: new Date().toISOString() };
  const outcome = await ofLivingRun(run.review(parseResultId(address.result), address.evaluator, review));
  if (outcome === "missing") throw notFound("score");
  if (outcome === "pending") throw conflict("result_pending", "This result is not finished. Review it once it is.");
  return getResult(env, scope, address.run, address.result);
}
