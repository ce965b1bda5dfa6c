import { ExchangeTest } from "../../statistics/exchange-test.ts";
import { holm } from "../../statistics/holm.ts";
import { Moments, ROUNDING } from "../../statistics/moments.ts";
import { pOfFall } from "../../statistics/paired-tests.ts";
import { type CasePair, caseHistory, type EvaluatorPair, sharedChecks } from "../checks/case-pair.ts";
import { shareOfPasses } from "../checks/case-record.ts";
import { countOf, type History, wasScored } from "../checks/history.ts";
import { FALSE_ALARM_CHANCE } from "./evidence-needed.ts";

/** A figure that fell by more than chance explains. */
export interface Drop {
  /** `null` is the share of cases that pass. */
  evaluator: EvaluatorPair | null;
  of: "passes" | "values";
  base: number;
  candidate: number;
  pairs: number;
  /** After Holm's correction. */
  p: number;
}

/** That one figure has not fallen. */
class Hypothesis {
  readonly evaluator: Drop["evaluator"];
  readonly of: Drop["of"];
  /** Equal for two that rest on the same moves of the same cases, and 0 for one that rests on none. */
  signature = 0;
  private readonly passes = new ExchangeTest();
  private readonly differences = new Moments();
  private baseSum = 0;

  constructor(evaluator: Drop["evaluator"], of: Drop["of"]) {
    this.evaluator = evaluator;
    this.of = of;
  }

  addAttempts(place: number, before: History, after: History): void {
    const [earlier, later] = [before, after].map((history) => ({
      passes: countOf(history, "p"),
      total: history.length - countOf(history, "e"),
    }));
    if (!earlier?.total || !later?.total) return;
    this.note(place, earlier.passes / earlier.total, later.passes / later.total, this.passes.add(earlier, later));
  }

  addValues(place: number, before: number, after: number, isGraded: boolean): void {
    this.note(place, before, after, isGraded && Math.abs(after - before) > ROUNDING);
  }

  pValue(): number {
    return this.of === "passes" ? this.passes.pValue() : pOfFall(this.differences);
  }

  asDrop(p: number): Drop {
    const { n, mean } = this.differences;
    const base = this.baseSum / n;
    return { evaluator: this.evaluator, of: this.of, base, candidate: base + mean, pairs: n, p };
  }

  private note(place: number, before: number, after: number, bearsOnIt: boolean): void {
    this.baseSum += before;
    this.differences.add(Math.abs(after - before) > ROUNDING ? after - before : 0);
    if (bearsOnIt) this.signature += Math.sqrt(place) * (1 + before + Math.PI * after);
  }
}

/** Finds a drop that is spread over many cases, none of which need fail for good. */
export class SpreadOutDrop {
  private readonly cases = new Hypothesis(null, "passes");
  private readonly evaluators: ({ passes: Hypothesis; values: Hypothesis; base: number } | null)[];
  private place = 0;

  constructor(evaluators: EvaluatorPair[]) {
    this.evaluators = evaluators.map((evaluator) =>
      evaluator.gate
        ? {
            passes: new Hypothesis(evaluator, "passes"),
            values: new Hypothesis(evaluator, "values"),
            base: evaluator.base,
          }
        : null,
    );
  }

  add(pair: CasePair): void {
    const { base, candidate } = pair;
    if (!base) return;
    this.place += 1;
    // Attempts that were made because of how others turned out would bias the test.
    const checks = sharedChecks(pair).flatMap(({ evaluator, before, after }) => {
      const sampled = { evaluator, before: before.slice(0, base.sample), after: after.slice(0, candidate.repeats) };
      return wasScored(sampled.before) || wasScored(sampled.after) ? sampled : [];
    });
    this.cases.addAttempts(this.place, caseHistory(checks, "before"), caseHistory(checks, "after"));
    for (const { evaluator, before, after } of checks) {
      const gated = this.evaluators[evaluator];
      if (!gated) continue;
      gated.passes.addAttempts(this.place, before, after);
      const [mean, value] = [base.means?.[gated.base] ?? null, candidate.values[evaluator] ?? null];
      if (value === null || !wasScored(before)) continue;
      const isGraded = mean !== null || (candidate.means?.[evaluator] ?? null) !== null;
      gated.values.addValues(this.place, mean ?? shareOfPasses(before), value, isGraded);
    }
  }

  finish(): Drop[] {
    const all = [this.cases, ...this.evaluators.flatMap((gated) => (gated ? [gated.passes, gated.values] : []))];
    const tested = all.filter(({ signature }) => signature !== 0);
    const distinct = [...Map.groupBy(tested, ({ of, signature }) => `${of} ${signature}`).values()];
    const adjusted = holm(distinct.map(([first]) => first?.pValue() ?? 1));
    return distinct.flatMap((same, index) => {
      const p = adjusted[index] ?? 1;
      return p < FALSE_ALARM_CHANCE ? same.map((hypothesis) => hypothesis.asDrop(p)) : [];
    });
  }
}
