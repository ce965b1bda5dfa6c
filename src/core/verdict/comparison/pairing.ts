import type { PairedFigures } from "../../contracts/comparison.ts";
import type { Change } from "../../contracts/figures.ts";
import type { GroupCounts } from "../../contracts/verdict.ts";
import { ByTag } from "../../statistics/by-tag.ts";
import { PairedChange, testTogether } from "../../statistics/paired-change.ts";
import type { CasePair, EvaluatorPair } from "../checks/case-pair.ts";
import { type AttemptCounts, caseStatus, isRepeated, passShare } from "../checks/case-record.ts";
import type { Placement } from "./place-case.ts";

/** Flaky cases stay in: only some were asked again, so leaving out those found flaky would bias the test. */
class PairedPassRate {
  readonly passRate = new PairedChange();
  broke = 0;
  fixed = 0;

  add(base: AttemptCounts, candidate: AttemptCounts): void {
    this.passRate.add(passShare(base) ?? 0, passShare(candidate) ?? 0, isRepeated(base) || isRepeated(candidate));
    const after = caseStatus(candidate);
    if (after !== caseStatus(base)) this[after === "passed" ? "fixed" : "broke"] += 1;
  }
}

type SharedEvaluator = EvaluatorPair & { candidate: number; values: PairedChange };

/** Takes the cases of two runs one pair at a time, in any order. */
export class Pairing {
  private readonly groups: GroupCounts = {
    broke: 0,
    fixed: 0,
    still_failing: 0,
    still_passing: 0,
    flaky: 0,
    not_comparable: 0,
  };
  private readonly notComparable = { added: 0, removed: 0, edited: 0, errored: 0, unscored: 0 };
  private readonly overall = new PairedPassRate();
  private readonly tags = new ByTag(() => new PairedPassRate());
  private readonly evaluators: SharedEvaluator[];

  constructor(evaluators: EvaluatorPair[]) {
    this.evaluators = evaluators.flatMap((evaluator, candidate) =>
      evaluator.base < 0 ? [] : { ...evaluator, candidate, values: new PairedChange() },
    );
  }

  /** A case that only the base has comes without a pair. */
  add({ group, not_comparable, counts }: Placement, pair: CasePair | null, tags: string[]): void {
    this.groups[group] += 1;
    if (not_comparable) this.notComparable[not_comparable] += 1;
    if (!pair?.base || !pair.isSame) return;
    const { base, candidate, isEdited, checks } = pair;
    // One evaluator's error does not spoil the values of the others.
    for (const place of this.evaluators) {
      const before = base.values[place.base] ?? null;
      const after = candidate.values[place.candidate] ?? null;
      if (before === null || after === null) continue;
      if (isEdited && !checks.some((check) => check.evaluator === place.candidate && check.before !== "")) continue;
      place.values.add(before, after, isRepeated(base) || isRepeated(candidate));
    }
    if (!counts) return;
    this.overall.add(...counts);
    this.tags.add(tags, (tagged) => tagged.add(...counts));
  }

  finish(): PairedFigures {
    const passRate = this.overall.passRate.change();
    const evaluators = this.evaluators.map(({ id, name, gate: gated, unchanged, values }) => {
      return { id, name, gated, redefined: !unchanged, change: values.change() };
    });
    const tags = this.tags.largest().flatMap(({ tag, figures }) => {
      const change = figures.passRate.change();
      return change ? { tag, broke: figures.broke, fixed: figures.fixed, pass_rate: change } : [];
    });
    const gating = [passRate, ...evaluators.filter(({ gated }) => gated).map(({ change }) => change)];
    testTogether(gating);
    testTogether(evaluators.filter(({ gated }) => !gated).map(({ change }) => change));
    testTogether(tags.map(({ pass_rate }) => pass_rate));
    return {
      pairs: passRate?.pairs ?? 0,
      broke: this.overall.broke,
      fixed: this.overall.fixed,
      p_value: passRate?.p_value ?? 1,
      direction: directionOf(gating),
      pass_rate: passRate,
      groups: this.groups,
      not_comparable: this.notComparable,
      evaluators,
      tags,
      tags_truncated: this.tags.truncated,
    };
  }
}

function directionOf(changes: (Change | null)[]): PairedFigures["direction"] {
  const moves = changes.flatMap((change) => (change?.significant ? change.delta : []));
  if (moves.length === 0) return "no_clear_change";
  return moves.some((delta) => delta < 0) ? "worse" : "better";
}
