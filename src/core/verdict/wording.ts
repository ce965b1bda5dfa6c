import type { PairedFigures } from "../contracts/comparison.ts";
import type { Change, Estimate, Total } from "../contracts/figures.ts";
import { counted, formatCount, shortened } from "../text.ts";

const MAX_NAME_LENGTH = 80;
const NAMES_SHOWN = 5;

/** One decimal, or as many more as keep a share from reading as 0% or 100% when it is not. */
export function percent(share: number): string {
  const nearest = Math.min(share, 1 - share) * 100;
  const decimals = nearest > 1e-6 && nearest < 0.05 ? Math.ceil(-Math.log10(nearest)) : 1;
  return `${Number((share * 100).toFixed(decimals))}%`;
}

export function decimal(value: number): string {
  return value.toFixed(2);
}

/** A mean never stands without the number of results behind it. */
export function meanWithCoverage(mean: number | null, scored: number, results: number): string {
  const coverage = `${formatCount(scored)} of ${formatCount(results)} scored`;
  return mean === null ? coverage : `${decimal(mean)}, ${coverage}`;
}

function signed(value: number, decimals: number): string {
  const size = Math.abs(value).toFixed(decimals);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

export function withInterval(estimate: Estimate | null, format: (value: number) => string): string {
  return estimate ? `${format(estimate.value)} [${format(estimate.low)}, ${format(estimate.high)}]` : "not scored";
}

/** A change in a share, in percentage points. */
export function points(change: number): string {
  return signed(change * 100, 1);
}

export function pointsChange({ delta, low, high }: Change): string {
  return `${points(delta)} points [${points(low)}, ${points(high)}]`;
}

export function valueChange({ delta, low, high }: Change): string {
  return `${signed(delta, 3)} [${signed(low, 3)}, ${signed(high, 3)}]`;
}

export function pValue(p: number): string {
  return p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`;
}

/** Of a change that was tested together with others, so that it is not taken for the unadjusted one. */
export function adjustedPValue({ p_value, p_adjusted }: Change): string {
  return `${pValue(p_value) === pValue(p_adjusted) ? "" : "adjusted "}${pValue(p_adjusted)}`;
}

export function dollars({ sum, unknown }: Total): string {
  if (sum === null || (sum === 0 && unknown > 0)) return "unknown";
  const amount = sum > 0 && sum < 0.1 ? sum.toLocaleString("en-US", { maximumSignificantDigits: 2 }) : sum.toFixed(2);
  return `${unknown > 0 ? "at least " : ""}$${amount}`;
}

/** The first few of `total` names. */
export function someNames(names: string[], total = names.length): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => shortened(name, MAX_NAME_LENGTH));
  return shown.join(", ") + (total > shown.length ? ` and ${formatCount(total - shown.length)} more` : "");
}

export function incomparableWarnings({ groups, not_comparable }: PairedFigures): string[] {
  const kinds = Object.entries(not_comparable).flatMap(([kind, count]) =>
    count ? `${formatCount(count)} ${kind}` : [],
  );
  return kinds.length > 0
    ? [`${counted(groups.not_comparable, "case")} could not be compared: ${kinds.join(", ")}.`]
    : [];
}
