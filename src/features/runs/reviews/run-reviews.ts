import type { Review, ReviewDecision } from "../../../core/contracts/score.ts";
import type { CaseOutcome } from "../../../core/contracts/verdict.ts";
import { evaluatorsFor } from "../../../core/scoring/index.ts";
import { reviewKey, sentOfReview } from "../../../core/verdict/checks/case-identity.ts";
import { scoreOf } from "../../../core/verdict/checks/case-record.ts";
import type { Env } from "../../../platform/env.ts";
import type { ReviewChange } from "../model/run-state.ts";
import { storedOutcomes } from "../storage/outcomes.ts";
import { caseOfResult, reviewedCaseIds, setReview } from "../storage/review.ts";
import type { RunStore } from "../storage/run-store.ts";
import { storedSubject } from "../storage/subject.ts";
import type { Reviews } from "./known-reviews.ts";

// A review is of an answer, not of one attempt, so it holds for every attempt that gave that answer.

interface KeyedScore {
  result: number;
  evaluator: string;
  key: string;
  review: Review | undefined;
}

/** What setting a review, or with `null` withdrawing it, changes in the run. */
export async function changesForReview(
  env: Env,
  store: RunStore,
  { result, evaluator }: Pick<KeyedScore, "result" | "evaluator">,
  decision: ReviewDecision | null,
): Promise<{ key: string; changes: ReviewChange[] } | "missing" | "pending"> {
  const found = caseOfResult(store, result);
  if (!found || found.status === "pending") return found ? "pending" : "missing";
  const [outcome] = storedOutcomes(store, { caseIds: [found.case_id], identify: true });
  const scores = outcome ? await keyedScores(env, store, outcome) : [];
  const key = scores.find((score) => score.result === result && score.evaluator === evaluator)?.key;
  if (!key) return "missing";
  const changes = scores.flatMap((score) => {
    const review = decision && { ...decision, key, ...(score.result !== result && { inherited: true }) };
    return score.key === key ? { result: score.result, evaluator, review } : [];
  });
  return { key, changes };
}

/** Gives the run's answers, or those of some cases, the reviews that they lack. */
export async function inheritReviews(env: Env, store: RunStore, known: Reviews, caseIds?: string[]): Promise<void> {
  if (known.size === 0) return;
  const reviewedCases = new Set([...known.keys()].map(sentOfReview));
  for (const outcome of storedOutcomes(store, { caseIds, identify: true })) {
    if (!reviewedCases.has(outcome.identity?.sent ?? "")) continue;
    for (const { result, evaluator, key, review } of await keyedScores(env, store, outcome)) {
      const decision = review ? decisionOf(review) : known.get(key);
      if (!decision || review?.key) continue;
      store.atomically(() => {
        setReview(store.sql, { result, evaluator, review: { ...decision, key, ...(!review && { inherited: true }) } });
        store.forgetTally();
      });
    }
  }
}

export async function ownReviews(env: Env, store: RunStore): Promise<Reviews> {
  const own: Reviews = new Map();
  for (const outcome of storedOutcomes(store, { caseIds: reviewedCaseIds(store), identify: true })) {
    for (const { key, review } of await keyedScores(env, store, outcome)) if (review) own.set(key, decisionOf(review));
  }
  return own;
}

function decisionOf({ status, note, reviewer, reviewed_at }: Review): ReviewDecision {
  return { status, note, reviewer, reviewed_at };
}

async function keyedScores(env: Env, store: RunStore, { attempts, identity, own }: CaseOutcome): Promise<KeyedScore[]> {
  const scores: KeyedScore[] = [];
  for (const attempt of attempts) {
    const subject = await storedSubject(env, store, attempt.id);
    if (!subject || !identity) continue;
    const { evaluators, checks } = store.plan;
    for (const evaluator of evaluatorsFor(evaluators, subject.case, checks)) {
      const score = scoreOf(attempt, evaluator.id);
      if (!score) continue;
      const reads = own?.find(({ id }) => id === evaluator.id)?.key ?? identity.reads[evaluators.indexOf(evaluator)];
      const key = reviewKey(evaluator, identity.sent, reads ?? "", subject);
      scores.push({ result: attempt.id, evaluator: evaluator.id, key, review: score.review });
    }
  }
  return scores;
}
