import type { PairedFigures } from "../contracts/comparison.ts";
import type { Change, Estimate, Total } from "../contracts/figures.ts";
import type { CaseOutcome } from "../contracts/verdict.ts";
import { hasGeneratedId } from "../datasets/generated-id.ts";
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

export function milliseconds(duration: number): string {
  return duration < 1000 ? `${Math.round(duration)} ms` : `${(duration / 1000).toFixed(1)} s`;
}

/** The first few of `total` items. */
export function listOf(items: string[], total = items.length): string {
  const shown = items.slice(0, NAMES_SHOWN);
  return shown.join(", ") + (total > shown.length ? ` and ${formatCount(total - shown.length)} more` : "");
}

export function someNames(names: string[]): string {
  return listOf(names.map((name) => shortened(name, MAX_NAME_LENGTH)));
}

/** By its text, and by its id if a person chose that. */
export function caseName({ case_id, input }: Pick<CaseOutcome, "case_id" | "input">): string {
  const id = shortened(case_id, MAX_NAME_LENGTH);
  const text = shortened(input.replace(/\s+/g, " ").trim(), MAX_NAME_LENGTH);
  if (text === "" || text === id) return id;
  return hasGeneratedId(case_id) ? `“${text}”` : `“${text}” (${id})`;
}

/** Follows a case's name. */
export function onCheck(evaluator: string | null): string {
  return evaluator === null ? "on answering at all" : `on ${evaluator}`;
}

export function incomparableWarnings({ groups, not_comparable }: PairedFigures): string[] {
  const kinds = Object.entries(not_comparable).flatMap(([kind, count]) =>
    count ? `${formatCount(count)} ${kind}` : [],
  );
  return kinds.length > 0
    ? [`${counted(groups.not_comparable, "case")} could not be compared: ${kinds.join(", ")}.`]
    : [];
}
