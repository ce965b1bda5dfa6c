import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import type { Moments } from "./moments.ts";
import { wilson } from "./wilson.ts";

export interface Interval {
  low: number;
  high: number;
}

/** The t interval for the mean of numbers that lie between `min` and `max`. */
export function meanInterval(moments: Moments, min: number, max: number): Interval {
  const { mean, n } = moments;
  if (!moments.hasSpread) {
    // Equal numbers would give no width, yet a share of cases too small to have shown up could be anywhere.
    const unseen = wilson(0, n).high;
    return { low: mean - unseen * (mean - min), high: mean + unseen * (max - mean) };
  }
  const reach = tQuantile(0.975, n - 1) * moments.standardError;
  return { low: Math.max(min, mean - reach), high: Math.min(max, mean + reach) };
}
