import type { Agreement, Confusion } from "../contracts/figures.ts";
import { agreementOf, confusionOf, type ReviewedScore } from "./agreement.ts";

/** A score beside the label that its case was given. */
export interface LabelledScore extends ReviewedScore {
  value: number;
}

export interface Calibration extends Agreement {
  /** A threshold that agrees better with these same labels, and so may agree less well with others. */
  better_threshold: { threshold: number; kappa: number } | null;
}

export function calibrationOf(scores: LabelledScore[]): Calibration {
  const agreement = agreementOf(confusionOf(scores));
  return { ...agreement, better_threshold: thresholdBeating(agreement.kappa ?? 1, scores) };
}

/** Lowers the threshold past one value at a time, moving each score from failed to passed. */
function thresholdBeating(kappaNow: number, scores: LabelledScore[]): Calibration["better_threshold"] {
  const descending = scores.toSorted((a, b) => b.value - a.value);
  const confusion: Confusion = confusionOf(scores.map((score) => ({ ...score, evaluatorPassed: false })));
  let best: Calibration["better_threshold"] = null;
  for (const [index, { value, reviewerPassed }] of descending.entries()) {
    confusion[reviewerPassed ? "only_reviewer" : "both_fail"] -= 1;
    confusion[reviewerPassed ? "both_pass" : "only_evaluator"] += 1;
    if (descending[index + 1]?.value === value) continue;
    const kappa = agreementOf(confusion).kappa ?? 0;
    if (kappa > (best?.kappa ?? Math.max(0, kappaNow))) best = { threshold: value, kappa };
  }
  return best;
}
