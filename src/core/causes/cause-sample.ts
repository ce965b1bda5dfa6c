import type { CaseOutcome } from "../contracts/verdict.ts";
import type { CasePair } from "../verdict/checks/case-pair.ts";
import { caseStatus } from "../verdict/checks/case-record.ts";
import type { Placement } from "../verdict/comparison/place-case.ts";
import type { Trait } from "./traits.ts";

/** Where to read a case's two answers. */
export interface SampledCase {
  broke: boolean;
  result: number;
  base: { id: string; run?: string; traits?: Trait[] };
}

export interface CaseSample {
  cases: SampledCase[];
  isWhole: boolean;
}

/** More would take longer to read, and find nothing that matters which these do not. */
const MOST_BROKEN = 1_000;
const MOST_OTHERS = 2_000;

/** Keeps between half of `limit` and all of it, evenly spread over all that it is given. */
class EvenSample {
  items: SampledCase[] = [];
  private stride = 1;
  private readonly limit: number;

  constructor(limit: number) {
    this.limit = limit;
  }

  get isWhole(): boolean {
    return this.stride === 1;
  }

  add(item: SampledCase): void {
    // Scrambled, since a dataset's rows often repeat a pattern that every nth one would fall in with.
    const rank = (place: number): number => Math.imul(place + 1, 0x9e3779b1) >>> 0;
    if (rank(item.result) >= 2 ** 32 / this.stride) return;
    if (this.items.push(item) <= this.limit) return;
    this.stride *= 2;
    this.items = this.items.filter(({ result }) => rank(result) < 2 ** 32 / this.stride);
  }
}

/** Picks, as a run is judged, the cases whose answers are read for causes. */
export class CauseSample {
  private readonly broken = new EvenSample(MOST_BROKEN);
  private readonly slipped = new EvenSample(MOST_BROKEN);
  private readonly others = new EvenSample(MOST_OTHERS);

  add({ attempts }: CaseOutcome, { base, candidate, isSame }: CasePair, { group }: Placement): void {
    if (!base || !isSame) return;
    const broke = group === "broke";
    if (!broke && caseStatus(base) !== "passed") return;
    const status = caseStatus(candidate);
    const sample = broke ? this.broken : status === "passed" ? this.others : status === "failed" ? this.slipped : null;
    const isFault = sample !== this.others;
    const attempt = attempts.find((each) => (each.status !== "passed") === isFault) ?? attempts[0];
    if (attempt)
      sample?.add({ broke: isFault, result: attempt.id, base: { id: base.id, run: base.run, traits: base.traits } });
  }

  /** Cases that failed only at first count as broken where the verdict found a drop that is spread out. */
  finish(hasDrop: boolean): CaseSample {
    const samples = [this.broken, ...(hasDrop ? [this.slipped] : []), this.others];
    return { cases: samples.flatMap(({ items }) => items), isWhole: samples.every(({ isWhole }) => isWhole) };
  }
}
