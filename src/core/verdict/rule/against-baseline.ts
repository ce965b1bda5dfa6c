import { CauseSample } from "../../causes/cause-sample.ts";
import type { PairedFigures } from "../../contracts/comparison.ts";
import type { CaseOutcome } from "../../contracts/verdict.ts";
import type { BaselineCases } from "../baseline/next-baseline.ts";
import { CasePairer, type RunScoring } from "../checks/case-pair.ts";
import type { CheckedRecord } from "../checks/case-record.ts";
import { Pairing } from "../comparison/pairing.ts";
import { placeCase, REMOVED } from "../comparison/place-case.ts";
import { scoringChanges } from "../comparison/scoring-changes.ts";
import { CaseList } from "./case-list.ts";
import { Confirmation } from "./confirmation.ts";
import type { BaselineEvidence } from "./evidence.ts";
import { Rises } from "./rises.ts";
import { type Drop, SpreadOutDrop } from "./spread-out-drop.ts";
import { WatchList } from "./watch-list.ts";

/** Serves one conclusion. */
export interface LoadedBaseline extends BaselineCases {
  /** What we have corrected in its metrics since it was scored. */
  corrections: string[];
}

/** Gathers, a case at a time, all that a run shows against its baseline. */
export class AgainstBaseline {
  readonly confirmation: Confirmation;
  readonly causeSample = new CauseSample();
  private readonly baseline: LoadedBaseline;
  private readonly scoring: RunScoring;
  private readonly pairer: CasePairer;
  private readonly pairing: Pairing;
  private readonly watchList: WatchList;
  private readonly drop: SpreadOutDrop;
  private readonly rises = new Rises();

  constructor(baseline: LoadedBaseline, scoring: RunScoring) {
    const { reliable_attempts } = baseline.header;
    this.baseline = baseline;
    this.scoring = scoring;
    this.pairer = new CasePairer(baseline.header.scoring, scoring);
    this.pairing = new Pairing(this.pairer.evaluators);
    this.watchList = new WatchList(this.pairer.evaluators, reliable_attempts);
    this.drop = new SpreadOutDrop(this.pairer.evaluators);
    this.confirmation = new Confirmation(this.pairer, reliable_attempts);
  }

  add(outcome: CaseOutcome, record: CheckedRecord): void {
    const { cases, header } = this.baseline;
    const pair = this.pairer.pair(cases.find(outcome), outcome, record);
    const placement = placeCase(pair, { passesNeeded: header.reliable_attempts, unchangedOnly: true });
    this.pairing.add(placement, pair, outcome.tags);
    this.watchList.add(outcome, pair);
    this.drop.add(pair);
    this.rises.add(pair);
    this.confirmation.add(outcome, pair);
    this.causeSample.add(outcome, pair, placement);
  }

  /** A run of some of the cases calls none of the others removed. */
  finish(isWhole: boolean): Omit<BaselineEvidence, "suspects" | "together" | "whyUnasked"> {
    const { cases, header, corrections } = this.baseline;
    const removed = new CaseList();
    for (const { id } of isWhole ? cases.remaining() : []) {
      this.pairing.add(REMOVED, null, []);
      removed.add({ case_id: id, input: "" });
    }
    const drops = this.drop.finish();
    return {
      paired: markedByDrops(this.pairing.finish(), drops),
      scoringChanges: scoringChanges(header.scoring, this.scoring),
      corrections,
      watchList: this.watchList,
      removed,
      drops,
      rises: this.rises.finish(),
    };
  }
}

/** A run's figures call a fall clear exactly when its verdict does. */
function markedByDrops(paired: PairedFigures, drops: Drop[]): PairedFigures {
  const gated = [{ id: undefined, change: paired.pass_rate }, ...paired.evaluators.filter((each) => each.gated)];
  for (const { id, change } of gated) {
    if (!change) continue;
    const drop = drops.find(({ evaluator }) => evaluator?.id === id);
    if (change.delta < 0) Object.assign(change, { significant: drop !== undefined }, drop && { p_adjusted: drop.p });
  }
  return paired;
}
