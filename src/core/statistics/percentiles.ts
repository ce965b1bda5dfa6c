import type { Estimate, Latency } from "../contracts/figures.ts";
import { wilson } from "./wilson.ts";

/** Exact percentiles of durations. It counts by the millisecond, so memory does not grow with the results. */
export class Percentiles {
  private readonly counts = new Map<number, number>();
  private total = 0;

  add(milliseconds: number): void {
    const rounded = Math.round(milliseconds);
    this.counts.set(rounded, (this.counts.get(rounded) ?? 0) + 1);
    this.total += 1;
  }

  /** `cases` sets the width of the intervals, as repeats of one case are not independent. */
  summary(cases: number): Latency | null {
    if (this.total === 0) return null;
    const ascending = Float64Array.from(this.counts.keys()).sort();
    const at = (share: number): number => {
      let left = Math.ceil(share * this.total - 1e-9);
      for (const duration of ascending) {
        left -= this.counts.get(duration) ?? 0;
        if (left <= 0) return duration;
      }
      return ascending.at(-1) ?? 0;
    };
    const percentile = (share: number): Estimate => {
      const ranks = wilson(share * cases, cases);
      return { value: at(share), low: at(ranks.low), high: at(ranks.high), n: cases };
    };
    return { p50: percentile(0.5), p90: percentile(0.9), p95: percentile(0.95), p99: percentile(0.99), max: at(1) };
  }
}
