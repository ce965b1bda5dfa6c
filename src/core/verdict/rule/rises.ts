import { ALPHA } from "../../statistics/holm.ts";
import { Moments } from "../../statistics/moments.ts";
import { pairedT } from "../../statistics/paired-tests.ts";
import type { CasePair } from "../checks/case-pair.ts";

/** A shorter delay is within what a busy machine adds by itself. */
const LEAST_DELAY_MS = 25;

export interface Rise {
  /** For a typical case. */
  base: number;
  candidate: number;
  /** As a share of `base`; 0 unless the rise is clear. */
  share: number;
}

/** How the latency and the cost of the same cases moved. Either is `null` if no case has it on both sides. */
export class Rises {
  /** Of logarithms, since a few very slow calls would otherwise drown all the rest. */
  private readonly latency = new PairedLevels();
  private readonly cost = new PairedLevels();

  add({ base, candidate, isSame }: CasePair): void {
    if (!base || !isSame) return;
    const logOf = (milliseconds?: number): number | undefined => milliseconds && Math.log(milliseconds);
    this.latency.add(logOf(base.latency_ms), logOf(candidate.latency_ms));
    this.cost.add(base.cost_usd, candidate.cost_usd);
  }

  finish(): { latency: Rise | null; cost: Rise | null } {
    return { latency: this.latency.rise(Math.exp, LEAST_DELAY_MS), cost: this.cost.rise((dollars) => dollars, 0) };
  }
}

class PairedLevels {
  private readonly differences = new Moments();
  private baseSum = 0;

  add(base: number | undefined, candidate: number | undefined): void {
    if (base === undefined || candidate === undefined) return;
    this.baseSum += base;
    this.differences.add(candidate - base);
  }

  rise(toLevel: (mean: number) => number, least: number): Rise | null {
    const { n, mean, hasSpread } = this.differences;
    if (n === 0) return null;
    const [base, candidate] = [toLevel(this.baseSum / n), toLevel(this.baseSum / n + mean)];
    const isClear = candidate - base > least && (!hasSpread || pairedT(this.differences).p_value / 2 < ALPHA);
    return { base, candidate, share: isClear ? candidate / base - 1 : 0 };
  }
}
