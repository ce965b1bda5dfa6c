import type { TraceChart, TraceFigures } from "../contracts/trace.ts";
import { invalid } from "../errors.ts";

/** Latencies are counted in bins that each reach 5% further, since counts add up across shards and percentiles do not. */
export const LATENCY_BIN = Math.log(1.05);

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const STEPS_MS = [1, 5, 15, 30, 60, 180, 360, 720, 1440].map((minutes) => minutes * MINUTE_MS);
const MOST_POINTS = 60;

export interface Period {
  from: number;
  to: number;
  step: number;
}

/** The traces of one step of time whose latencies share a bin. */
export interface ChartCell {
  /** Steps since 1970. */
  step: number;
  bin: number;
  traces: number;
  errors: number;
  passed: number;
  failed: number;
  tokens: number | null;
  cost: number | null;
  latency: number;
}

export function periodOf(range: { from?: string; to?: string }, now: number): Period {
  // A sender's clock may be a little ahead of ours.
  const to = range.to ? Date.parse(range.to) : now + MINUTE_MS;
  const from = range.from ? Date.parse(range.from) : to - DAY_MS;
  if (from >= to) throw invalid("invalid_input", "from: This must be before the end of the period.");
  const least = (to - from) / (MOST_POINTS + 2);
  return { from, to, step: STEPS_MS.find((step) => step >= least) ?? Math.ceil(least / DAY_MS) * DAY_MS };
}

export function chartOf(cells: ChartCell[], { from, to, step }: Period): TraceChart {
  const byStep = Map.groupBy(cells, (cell) => cell.step);
  const first = Math.floor(from / step);
  const points = Array.from({ length: Math.ceil(to / step) - first }, (_, index) => ({
    at: new Date((first + index) * step).toISOString(),
    ...figuresOf(byStep.get(first + index) ?? []),
  }));
  return { step_ms: step, total: figuresOf(cells), points };
}

function figuresOf(cells: ChartCell[]): TraceFigures {
  const total = (key: "traces" | "errors" | "passed" | "failed" | "tokens" | "cost"): number =>
    cells.reduce((sum, cell) => sum + (cell[key] ?? 0), 0);
  const traces = total("traces");
  const sorted = cells.toSorted((a, b) => a.latency - b.latency);
  const percentile = (share: number): number | null => {
    let seen = 0;
    for (const cell of sorted) {
      seen += cell.traces;
      if (seen >= share * traces) return Math.round(cell.latency * 10) / 10;
    }
    return null;
  };
  const cost_usd = cells.some(({ cost }) => cost !== null) ? total("cost") : null;
  const latencies = { p50_ms: percentile(0.5), p95_ms: percentile(0.95) };
  return {
    traces,
    errors: total("errors"),
    passed: total("passed"),
    failed: total("failed"),
    ...latencies,
    tokens: total("tokens"),
    cost_usd,
  };
}
