import type { VariantPair } from "../contracts/experiment.ts";
import type { Change } from "../contracts/figures.ts";
import { PairedChange, testTogether } from "../statistics/paired-change.ts";
import { figuresAgainst, type VariantScores } from "./variant-table.ts";

interface Contest {
  base: number;
  candidate: number;
  /** The pass rate, then each evaluator. */
  changes: PairedChange[];
}

/** Compares every two variants over the cases that both scored, a page of cases at a time. */
export class Ranking {
  private readonly names: string[];
  private readonly evaluators: { id: string; gate: boolean }[];
  private readonly isRepeated: boolean;
  private readonly contests: Contest[];

  constructor(names: string[], evaluators: { id: string; gate: boolean }[], repeats: number) {
    this.names = names;
    this.evaluators = evaluators;
    this.isRepeated = repeats > 1;
    this.contests = names.flatMap((_, base) =>
      names.slice(base + 1).map((_name, offset) => {
        return {
          base,
          candidate: base + 1 + offset,
          changes: Array.from({ length: evaluators.length + 1 }, () => new PairedChange()),
        };
      }),
    );
  }

  /** The same cases, for each variant. */
  add(variants: VariantScores[]): void {
    for (const { base, candidate, changes } of this.contests) {
      const [one, other] = [variants[base], variants[candidate]] as [VariantScores, VariantScores];
      for (const place of one.figures.keys()) {
        const [before, after] = [figuresAgainst(one, other, place), figuresAgainst(other, one, place)];
        for (const [figure, change] of changes.entries()) {
          const [first, second] = [before[figure], after[figure]];
          if (typeof first === "number" && typeof second === "number") change.add(first, second, this.isRepeated);
        }
      }
    }
  }

  /**
   * One variant beats another if it is clearly better in the pass rate or a gated evaluator, and clearly worse in none.
   * Holm's correction takes all of those tests together, so equal variants lose one of their number at most 5% of the time.
   */
  finish(): { pairs: VariantPair[]; beatenBy: string[][] } {
    const pairs = this.contests.map(({ base, candidate, changes: [passRate, ...values] }) => ({
      base: this.names[base] as string,
      candidate: this.names[candidate] as string,
      pass_rate: passRate?.change() ?? null,
      evaluators: this.evaluators.map(({ id }, index) => ({ id, change: values[index]?.change() ?? null })),
    }));
    const ofEvaluators = ({ evaluators }: VariantPair, gate: boolean): (Change | null)[] =>
      evaluators.filter((_, index) => this.evaluators[index]?.gate === gate).map(({ change }) => change);
    const deciding = pairs.map((pair) => [pair.pass_rate, ...ofEvaluators(pair, true)]);
    testTogether(...deciding);
    testTogether(...pairs.map((pair) => ofEvaluators(pair, false)));

    const beatenBy = this.names.map((): string[] => []);
    for (const [index, { base, candidate }] of this.contests.entries()) {
      const signs = new Set(deciding[index]?.flatMap((change) => (change?.significant ? Math.sign(change.delta) : [])));
      if (signs.size !== 1) continue;
      const [winner, loser] = signs.has(1) ? [candidate, base] : [base, candidate];
      beatenBy[loser]?.push(this.names[winner] as string);
    }
    return { pairs, beatenBy };
  }
}
