import type { Estimate } from "../contracts/figures.ts";

/** The normal quantile of every interval here: 95%, two-sided. */
export const Z = 1.959963984540054;

export function wilson(successes: number, n: number): Estimate {
  const value = successes / n;
  const centre = (successes + Z ** 2 / 2) / (n + Z ** 2);
  const reach = (Z * Math.sqrt(n * value * (1 - value) + Z ** 2 / 4)) / (n + Z ** 2);
  return { value, low: successes === 0 ? 0 : centre - reach, high: successes === n ? 1 : centre + reach, n };
}
