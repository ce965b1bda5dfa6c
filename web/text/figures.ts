import type { Change, Estimate, Total } from "../../src/core/contracts/figures.ts";
import { formatCost, formatPercent, formatScore, formatSigned } from "./numbers.ts";

/** Rates read as percentages and change by points; values read from 0 to 1. */
export type Unit = "rate" | "value";

export function formatFigure(value: number | null, unit: Unit): string {
  return unit === "rate" ? formatPercent(value) : formatScore(value);
}

export function formatInterval({ low, high }: Estimate, unit: Unit): string {
  return `${formatFigure(low, unit)} to ${formatFigure(high, unit)}`;
}

function formatStep(step: number, unit: Unit): string {
  return unit === "rate" ? formatSigned(step * 100, 1) : formatSigned(step, 2);
}

export function formatDelta({ delta }: Change, unit: Unit): string {
  return unit === "rate" ? `${formatStep(delta, unit)} points` : formatStep(delta, unit);
}

export function formatChangeInterval({ low, high }: Change, unit: Unit): string {
  return `[${formatStep(low, unit)}, ${formatStep(high, unit)}]`;
}

export function formatPValue(p: number): string {
  return p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`;
}

/** A sum that lacks some of its parts is a lower bound, and says so. */
export function formatTotalCost({ sum, unknown }: Total): string {
  return sum !== null && unknown > 0 ? `≥ ${formatCost(sum)}` : formatCost(sum);
}
