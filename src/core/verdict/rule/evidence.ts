import type { PairedFigures } from "../../contracts/comparison.ts";
import type { Figures } from "../../contracts/figures.ts";
import type { BrokenCheck, FrozenBaseline, Gate } from "../../contracts/verdict.ts";
import type { CaseList } from "./case-list.ts";
import type { Rise } from "./rises.ts";
import type { Drop } from "./spread-out-drop.ts";
import type { WatchList } from "./watch-list.ts";

/** What a verdict is decided on. */
export interface Evidence {
  gate: Gate;
  /** The run took every case of its dataset. */
  isWhole: boolean;
  figures: Figures;
  /** The share of cases that would pass if every errored result had passed. */
  bestPassRate: number | null;
  failed: CaseList;
  /** Cases that every evaluator skipped. */
  unscored: CaseList;
  criticalFailed: CaseList;
  criticalUnchecked: CaseList;
  /** Evaluators that skipped every case that they were given. `required` ones leave no verdict. */
  idle: { name: string; required: boolean }[];
  baseline: FrozenBaseline | null;
  /** `null` without a baseline, or with one that has been deleted. */
  comparison: BaselineEvidence | null;
}

export interface BaselineEvidence {
  paired: PairedFigures;
  scoringChanges: string[];
  /** What we have corrected in its metrics since the baseline was scored. */
  corrections: string[];
  watchList: WatchList;
  removed: CaseList;
  drops: Drop[];
  rises: { latency: Rise | null; cost: Rise | null };
  /** The checks that did not pass, and how many of them confirm one another. */
  suspects: BrokenCheck[];
  together: number;
  /** Why no case can be asked again, if none can. */
  whyUnasked: string | null;
}
