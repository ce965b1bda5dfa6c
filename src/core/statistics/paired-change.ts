import type { Change } from "../contracts/figures.ts";
import { isPassOrFail } from "./case-mean.ts";
import { ALPHA, holm } from "./holm.ts";
import { meanInterval } from "./mean-interval.ts";
import { Moments, ROUNDING } from "./moments.ts";
import { mcnemar, pairedT, tango } from "./paired-tests.ts";

/** How a value from 0 to 1 moved over paired cases, by the test that suits the data. */
export class PairedChange {
  private readonly differences = new Moments();
  private baseSum = 0;
  private candidateSum = 0;
  private down = 0;
  private up = 0;
  private binary = true;

  /** `repeated` says that either value is a mean over repeats. */
  add(base: number, candidate: number, repeated: boolean): void {
    const difference = Math.abs(candidate - base) < ROUNDING ? 0 : candidate - base;
    this.differences.add(difference);
    this.baseSum += base;
    this.candidateSum += candidate;
    if (difference < 0) this.down += 1;
    if (difference > 0) this.up += 1;
    if (repeated || !isPassOrFail(base) || !isPassOrFail(candidate)) this.binary = false;
  }

  /** As if tested alone; see `testTogether`. */
  change(): Change | null {
    const { n, mean } = this.differences;
    if (n === 0) return null;
    // With no spread t is undefined. The signs still say something, and their test is McNemar's.
    const test = this.binary ? "mcnemar" : this.differences.hasSpread ? "paired_t" : "sign";
    const p_value = test === "paired_t" ? pairedT(this.differences).p_value : mcnemar(this.down, this.up);
    return {
      pairs: n,
      base: this.baseSum / n,
      candidate: this.candidateSum / n,
      delta: mean,
      ...(this.binary ? tango(this.down, this.up, n) : meanInterval(this.differences, -1, 1)),
      test,
      p_value,
      p_adjusted: p_value,
      significant: p_value < ALPHA,
    };
  }
}

/** Corrects the changes, in place, for there being several chances of a false alarm. Each list is of one pair of runs. */
export function testTogether(...family: (Change | null)[][]): void {
  // A suite's only evaluator moves just as its pass rate does, which is one chance and not two.
  const distinct = family.flatMap((ofPair) => {
    const changes = ofPair.filter((change) => change !== null);
    return [
      ...Map.groupBy(changes, ({ pairs, base, candidate, p_value }) => `${[pairs, base, candidate, p_value]}`).values(),
    ];
  });
  const adjusted = holm(distinct.map(([first]) => first?.p_value ?? 1));
  for (const [index, same] of distinct.entries()) {
    for (const change of same) {
      change.p_adjusted = adjusted[index] ?? 1;
      change.significant = change.p_adjusted < ALPHA;
    }
  }
}
