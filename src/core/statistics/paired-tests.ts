import binomialCdf from "@stdlib/stats-base-dists-binomial-cdf";
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import type { Interval } from "./mean-interval.ts";
import type { Moments } from "./moments.ts";
import { Z } from "./wilson.ts";

/** The exact two-sided p-value for this many pairs moving down and up, if either way were as likely. */
export function mcnemar(broke: number, fixed: number): number {
  if (broke === fixed) return 1;
  return Math.min(1, 2 * binomialCdf(Math.min(broke, fixed), broke + fixed, 0.5));
}

/** Tango's score interval for the change in a paired proportion. */
export function tango(broke: number, fixed: number, n: number): Interval {
  const isInside = (change: number): boolean => {
    const linear = -broke - fixed + (2 * n - fixed + broke) * change;
    const q = (Math.sqrt(Math.max(0, linear ** 2 + 8 * n * broke * change * (1 - change))) - linear) / (4 * n);
    return (fixed - broke - n * change) ** 2 <= Z ** 2 * n * (2 * q + change * (1 - change));
  };
  const observed = (fixed - broke) / n;
  return { low: lastInside(observed, -1, isInside), high: lastInside(observed, 1, isInside) };
}

function lastInside(from: number, towards: number, isInside: (point: number) => boolean): number {
  let inside = from;
  let outside = towards;
  for (let halving = 0; halving < 50; halving += 1) {
    const middle = (inside + outside) / 2;
    if (isInside(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}

/** The differences must have some spread. */
export function pairedT(differences: Moments): { t: number; p_value: number } {
  const t = differences.mean / differences.standardError;
  return { t, p_value: 2 * tCdf(-Math.abs(t), differences.n - 1) };
}

/** The one-sided p-value of a fall. Differences that are all alike have no t, and their signs are tested. */
export function pOfFall(differences: Moments): number {
  if (differences.mean >= 0) return 1;
  return differences.hasSpread ? pairedT(differences).p_value / 2 : 0.5 ** differences.n;
}
