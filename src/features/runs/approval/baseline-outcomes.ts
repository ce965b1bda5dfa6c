import { traitsOf } from "../../../core/causes/traits.ts";
import type { FrozenEvaluator } from "../../../core/contracts/evaluator.ts";
import type { CaseOutcome, Scoring } from "../../../core/contracts/verdict.ts";
import { correctionSince, resultStatus, SCORING_REVISION, scoreLocally } from "../../../core/scoring/index.ts";
import { scoreOf } from "../../../core/verdict/checks/case-record.ts";
import { isJudged, scoringOf } from "../../../core/verdict/checks/run-scoring.ts";
import type { Env } from "../../../platform/env.ts";
import type { Plan } from "../plan.ts";
import { type OutcomeQuery, storedOutcomes } from "../storage/outcomes.ts";
import type { RunStore } from "../storage/run-store.ts";
import { storedAnswers, storedSubject } from "../storage/subject.ts";

/** Their answers are read together, and each may be 100,000 characters. */
const CASES_IN_A_BATCH = 50;

/** A run's outcomes as a baseline keeps them: corrected, and with their identities and their answers' traits. */
export async function* baselineOutcomes(env: Env, store: RunStore, caseIds?: string[]): AsyncGenerator<CaseOutcome[]> {
  for await (const outcomes of correctedOutcomes(env, store, { caseIds, identify: true })) {
    const byTypical = new Map<number, CaseOutcome>();
    for (const outcome of outcomes) {
      const typical = outcome.attempts.find(({ status }) => status === "passed") ?? outcome.attempts[0];
      if (typical) byTypical.set(typical.id, outcome);
    }
    for await (const [id, answer] of storedAnswers(env, store, [...byTypical.keys()])) {
      (byTypical.get(id) as CaseOutcome).traits = traitsOf(answer);
    }
    yield outcomes;
  }
}

/**
 * Where we have corrected a metric that needs no judge, the stored answers are scored again, so that our correction
 * is not taken for a change in the system. The run's own scores stay.
 */
export async function* correctedOutcomes(
  env: Env,
  store: RunStore,
  query: OutcomeQuery,
): AsyncGenerator<CaseOutcome[]> {
  const corrected = correctedEvaluators(store.plan);
  const batch: CaseOutcome[] = [];
  for (const outcome of storedOutcomes(store, query)) {
    for (const attempt of corrected.length > 0 ? outcome.attempts : []) {
      const subject = await storedSubject(env, store, attempt.id);
      if (!subject) continue;
      for (const evaluator of corrected) {
        const score = scoreOf(attempt, evaluator.id);
        if (score && !score.review) Object.assign(score, scoreLocally(evaluator, subject));
      }
      attempt.status = resultStatus(attempt.scores);
    }
    if (batch.push(outcome) === CASES_IN_A_BATCH) yield batch.splice(0);
  }
  yield batch;
}

/** What `baselineOutcomes` were scored by. */
export function baselineScoring(plan: Plan): Scoring {
  const { evaluators, judge } = scoringOf(plan);
  const corrected = new Set(correctedEvaluators(plan).map(({ id }) => id));
  const current = evaluators.map((each) => (corrected.has(each.id) ? { ...each, revision: SCORING_REVISION } : each));
  return { evaluators: current, judge };
}

function correctedEvaluators({ evaluators, scoringRevision }: Plan): FrozenEvaluator[] {
  return evaluators.filter((evaluator) => !isJudged(evaluator) && correctionSince(evaluator, scoringRevision));
}
