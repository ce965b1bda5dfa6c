import type { Agreement, Confusion } from "../contracts/figures.ts";
import { wilson } from "./wilson.ts";

export interface ReviewedScore {
  reviewerPassed: boolean;
  evaluatorPassed: boolean;
}

export function confusionOf(scores: Iterable<ReviewedScore>): Confusion {
  const confusion = { both_pass: 0, only_reviewer: 0, only_evaluator: 0, both_fail: 0 };
  for (const { reviewerPassed, evaluatorPassed } of scores) {
    if (reviewerPassed) confusion[evaluatorPassed ? "both_pass" : "only_reviewer"] += 1;
    else confusion[evaluatorPassed ? "only_evaluator" : "both_fail"] += 1;
  }
  return confusion;
}

export function agreementOf(confusion: Confusion): Agreement {
  const { both_pass, only_reviewer, only_evaluator, both_fail } = confusion;
  const reviews = both_pass + only_reviewer + only_evaluator + both_fail;
  const reviewerFailed = both_fail + only_evaluator;
  // Kappa is (observed − chance) / (1 − chance); multiplied out, it stays in whole numbers until the division.
  const disagreementByChance =
    (both_pass + only_reviewer) * (only_reviewer + both_fail) + (both_pass + only_evaluator) * reviewerFailed;
  const beyondChance = 2 * (both_pass * both_fail - only_reviewer * only_evaluator);
  return {
    reviews,
    confusion,
    agreement: reviews > 0 ? wilson(both_pass + both_fail, reviews) : null,
    kappa: disagreementByChance > 0 ? beyondChance / disagreementByChance : null,
    failures_caught: reviewerFailed > 0 ? wilson(both_fail, reviewerFailed) : null,
  };
}
