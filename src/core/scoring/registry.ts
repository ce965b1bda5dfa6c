import type { EvaluatorType } from "../contracts/evaluator.ts";
import type { Metric } from "./metric.ts";
import { contains } from "./metrics/contains.ts";
import { custom } from "./metrics/custom.ts";
import { exactMatch } from "./metrics/exact-match.ts";
import { hybrid } from "./metrics/hybrid.ts";
import { regex } from "./metrics/regex.ts";
import { invalidSetting } from "./refusal.ts";

export const DEFAULT_THRESHOLD = 0.7;

export const METRICS: Metric[] = [regex, custom, hybrid, exactMatch, contains];

export function metricOf(type: EvaluatorType): Metric {
  const metric = METRICS.find((candidate) => candidate.type === type);
  if (!metric) throw invalidSetting("type", `There is no metric ${type}.`);
  return metric;
}
