import type { Calibration } from "../statistics/calibration.ts";
import { counted, formatCount } from "../text.ts";
import { decimal, percent, withInterval } from "../verdict/wording.ts";

export function calibrationLines(calibration: Calibration): string[] {
  const { reviews, confusion, agreement, kappa, failures_caught, better_threshold } = calibration;
  if (!agreement) return ["No labelled case was scored, so there is nothing to measure."];
  const lines = [
    `Agreement: ${withInterval(agreement, percent)} over ${counted(reviews, "labelled case")}`,
    `Cohen's kappa: ${kappa === null ? "undefined, as every label and score is alike" : decimal(kappa)}`,
    `Labelled failures caught: ${failures_caught ? withInterval(failures_caught, percent) : "none to catch"}`,
    `Labelled pass: the evaluator passed ${formatCount(confusion.both_pass)} and failed ${formatCount(confusion.only_reviewer)}`,
    `Labelled fail: the evaluator passed ${formatCount(confusion.only_evaluator)} and failed ${formatCount(confusion.both_fail)}`,
  ];
  if (!better_threshold) return lines;
  const threshold = Math.floor(better_threshold.threshold * 1000 + 1e-6) / 1000;
  return [
    ...lines,
    `A threshold of ${threshold} gives kappa ${decimal(better_threshold.kappa)} on these labels. Check it on others before you adopt it.`,
  ];
}
