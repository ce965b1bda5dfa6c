import type { CaseRecord } from "../contracts/baseline.ts";
import type { PairedFigures } from "../contracts/comparison.ts";
import type { Change } from "../contracts/figures.ts";
import type { GroupCounts, Scoring } from "../contracts/verdict.ts";
import { PairedChange, testTogether } from "../statistics/paired-change.ts";
import { ByTag } from "./by-tag.ts";
import { caseStatus, isRepeated, passShare } from "./case-record.ts";
import { type Placement, placeCase } from "./place-case.ts";

export interface GatedEvaluator {
  id: string;
  name: string;
  fingerprint: string;
  gate: boolean;
}

/** Flaky cases stay in: only some were asked again, so leaving out those found flaky would bias the test. */
class PairedPassRate {
  readonly passRate = new PairedChange();
  broke = 0;
  fixed = 0;

  add(base: CaseRecord, candidate: CaseRecord): void {
    this.passRate.add(passShare(base) ?? 0, passShare(candidate) ?? 0, isRepeated(base) || isRepeated(candidate));
    const after = caseStatus(candidate);
    if (after !== caseStatus(base)) this[after === "passed" ? "fixed" : "broke"] += 1;
  }
}

interface SharedEvaluator {
  id: string;
  name: string;
  gated: boolean;
  redefined: boolean;
  baseColumn: number;
  candidateColumn: number;
  values: PairedChange;
}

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

  constructor(base: Scoring["evaluators"], candidate: GatedEvaluator[]) {
    this.evaluators = candidate.flatMap(({ id, name, fingerprint, gate: gated }, candidateColumn) => {
      const baseColumn = base.findIndex((evaluator) => evaluator.id === id);
      if (baseColumn < 0) return [];
      const redefined = base[baseColumn]?.fingerprint !== fingerprint;
      return { id, name, gated, redefined, baseColumn, candidateColumn, values: new PairedChange() };
    });
  }

  add(base: CaseRecord | null, candidate: CaseRecord | null, tags: string[]): Placement {
    const placement = placeCase(base, candidate);
    this.groups[placement.group] += 1;
    if (placement.not_comparable) this.notComparable[placement.not_comparable] += 1;
    if (!base || !candidate || placement.not_comparable === "edited") return placement;
    // One evaluator's error does not spoil the values of the others.
    for (const { baseColumn, candidateColumn, values } of this.evaluators) {
      const before = base.values[baseColumn] ?? null;
      const after = candidate.values[candidateColumn] ?? null;
      if (before !== null && after !== null) values.add(before, after, isRepeated(base) || isRepeated(candidate));
    }
    if (placement.not_comparable) return placement;
    this.overall.add(base, candidate);
    this.tags.add(tags, (tagged) => tagged.add(base, candidate));
    return placement;
  }

  finish(): PairedFigures {
    const passRate = this.overall.passRate.change();
    const evaluators = this.evaluators.map(({ id, name, gated, redefined, values }) => {
      return { id, name, gated, redefined, change: values.change() };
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
