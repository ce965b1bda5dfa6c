import type { PairedFigures } from "../contracts/comparison.ts";
import type { Figures } from "../contracts/figures.ts";
import type { FrozenBaseline, Gate } from "../contracts/verdict.ts";
import type { CaseList } from "./case-list.ts";
import type { Confirmation } from "./confirmation.ts";

/** What a verdict is decided on. */
export interface Evidence {
  gate: Gate;
  figures: Figures;
  /** The share of cases that would pass if every errored result had passed. */
  bestPassRate: number | null;
  failed: CaseList;
  criticalFailed: CaseList;
  criticalUnscored: CaseList;
  baseline: FrozenBaseline | null;
  scoringChanges: string[];
  /** `null` without a baseline that the run can be compared with. */
  comparison: { paired: PairedFigures; confirmation: Confirmation; extraAttempts: boolean } | null;
}
