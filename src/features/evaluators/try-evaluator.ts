import type { EvaluatorTrial, EvaluatorTrialRequest, FrozenEvaluator } from "../../core/contracts/evaluator.ts";
import type { Judge } from "../../core/contracts/judge.ts";
import type { JsonObject } from "../../core/json.ts";
import {
  callsScorer,
  erroredScore,
  extractFinalAnswer,
  needsJudge,
  type Scorer,
  type Subject,
  sampleSubject,
  scoreIfSkipped,
  scoreLocally,
  scoreWithJudge,
  scoreWithScorer,
} from "../../core/scoring/index.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { requireRole, spendCalls } from "../identity/index.ts";
import { freezeJudge } from "../judges/index.ts";
import { assertJudgeServes, freezeEvaluator } from "./freeze-evaluators.ts";
import { evaluatorsCalled } from "./queries.ts";
import { resolveEvaluator } from "./resolve-evaluators.ts";
import { assertMayChangeScorers, openUnsavedScorer, SAVED, sealScorer } from "./scorers.ts";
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
  const { evaluator, warnings } = await freezeEvaluator(env, scope, resolved, judge, SAVED);
  const scorer = callsScorer(evaluator) ? await trialScorer(env, scope, actor, evaluator, request.evaluator) : null;

  const opened = judge && asksJudge(evaluator) ? await openWaitingJudge(env, scope, judge) : null;
  const scored = await scoreSample(evaluator, sampleSubject(request), opened, scorer?.call);
  return { ...scored, evaluator: { ...evaluator, config: scorer?.config ?? evaluator.config }, warnings };
}

/** `config` is without its secrets. Nothing is retried, as in a connector's test. */
async function trialScorer(
  env: Env,
  scope: Scope,
  actor: Actor,
  evaluator: FrozenEvaluator,
  given: EvaluatorTrialRequest["evaluator"],
): Promise<{ call: Scorer; config: JsonObject }> {
  if (typeof given === "object") {
    const saved = await evaluatorsCalled(database(env), scope, [given.id]);
    assertMayChangeScorers(actor, [saved.find(({ id }) => id === given.id)?.definition], [given]);
  }
  const { id, type, config } = evaluator;
  const { kept } = await sealScorer(env, scope, { from: SAVED, to: SAVED }, { id, type, config });
  await spendCalls(env, scope, 1);
  return { call: await openUnsavedScorer(env, scope, evaluator), config: kept.config ?? {} };
}

function asksJudge(evaluator: FrozenEvaluator): boolean {
  return needsJudge(evaluator) || evaluator.uses_pass2;
}

/** One evaluator on one answer, from start to end. */
export async function scoreSample(
  evaluator: FrozenEvaluator,
  subject: Subject,
  judge: Judge | null,
  scorer?: Scorer,
): Promise<Pick<EvaluatorTrial, "score" | "extracted">> {
  if (!(scorer || (judge && asksJudge(evaluator))) || scoreIfSkipped(evaluator, subject)) {
    return { score: scoreLocally(evaluator, subject), extracted: null };
  }
  const extraction = judge && evaluator.uses_pass2 ? await extractFinalAnswer(subject, judge) : null;
  if (extraction && extraction.kind !== "extracted") {
    return { score: erroredScore(extraction.error, extraction.judge_calls), extracted: null };
  }
  const whole = { ...subject, extracted: extraction?.text };
  const outcome = scorer
    ? await scoreWithScorer(evaluator, whole, scorer)
    : await scoreWithJudge(evaluator, whole, judge as Judge);
  return {
    score:
      outcome.kind === "scored"
        ? outcome.score
        : erroredScore(outcome.error, "judge_calls" in outcome ? outcome.judge_calls : []),
    extracted: extraction && { text: extraction.text, judge_calls: extraction.judge_calls },
  };
}
