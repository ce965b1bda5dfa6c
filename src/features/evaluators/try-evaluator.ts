import type { EvaluatorTrial, EvaluatorTrialRequest, FrozenEvaluator } from "../../core/contracts/evaluator.ts";
import type { Judge } from "../../core/contracts/judge.ts";
import {
  erroredScore,
  extractFinalAnswer,
  needsJudge,
  type Subject,
  sampleSubject,
  scoreIfSkipped,
  scoreLocally,
  scoreWithJudge,
} from "../../core/scoring/index.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { requireRole } from "../identity/index.ts";
import { freezeJudge } from "../judges/index.ts";
import { assertJudgeServes, freezeEvaluator } from "./freeze-evaluators.ts";
import { resolveEvaluator } from "./resolve-evaluators.ts";
import { openWaitingJudge } from "./waiting-judge.ts";

/** Scores one answer with the code that a run uses. A fault of the judge is an errored score, as it is there. */
export async function tryEvaluator(
  env: Env,
  scope: Scope,
  actor: Actor,
  request: EvaluatorTrialRequest,
): Promise<EvaluatorTrial> {
  if (typeof request.judge === "object") requireRole(actor, "admin", "Defining a judge in a trial");
  const resolved = await resolveEvaluator(env, scope, request.evaluator);
  const judge =
    typeof request.judge === "string" ? await freezeJudge(env, scope, request.judge) : (request.judge ?? null);
  assertJudgeServes(resolved.evaluator, judge);
  const { evaluator, warnings } = await freezeEvaluator(env, scope, resolved, judge);

  const opened = judge && asksJudge(evaluator) ? await openWaitingJudge(env, scope, judge) : null;
  return { ...(await scoreSample(evaluator, sampleSubject(request), opened)), evaluator, warnings };
}

function asksJudge(evaluator: FrozenEvaluator): boolean {
  return needsJudge(evaluator) || evaluator.uses_pass2;
}

/** One evaluator on one answer, from start to end. */
export async function scoreSample(
  evaluator: FrozenEvaluator,
  subject: Subject,
  judge: Judge | null,
): Promise<Pick<EvaluatorTrial, "score" | "extracted">> {
  if (!judge || !asksJudge(evaluator) || scoreIfSkipped(evaluator, subject)) {
    return { score: scoreLocally(evaluator, subject), extracted: null };
  }
  const extraction = evaluator.uses_pass2 ? await extractFinalAnswer(subject, judge) : null;
  if (extraction && extraction.kind !== "extracted") {
    return { score: erroredScore(extraction.error, extraction.judge_calls), extracted: null };
  }
  const outcome = await scoreWithJudge(evaluator, { ...subject, extracted: extraction?.text }, judge);
  return {
    score: outcome.kind === "scored" ? outcome.score : erroredScore(outcome.error, outcome.judge_calls),
    extracted: extraction && { text: extraction.text, judge_calls: extraction.judge_calls },
  };
}
