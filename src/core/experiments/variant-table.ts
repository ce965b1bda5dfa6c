import type { ResultStatus } from "../contracts/score.ts";
import type { CaseOutcome } from "../contracts/verdict.ts";
import { caseStatus, passShare, recordOf } from "../verdict/checks/case-record.ts";

/** How one variant did on a run of cases, by their places. Every variant of an experiment has the same cases in one order. */
export interface VariantScores {
  statuses: (ResultStatus | null)[];
  /** The share of each case's repeats that passed, then each evaluator's mean. `null` where there is none. */
  figures: (number | null)[][];
}

export function scoresOf(outcomes: CaseOutcome[], evaluatorIds: string[]): VariantScores {
  const records = outcomes.map((outcome) => recordOf(outcome, evaluatorIds));
  return {
    statuses: records.map((record) => (record.repeats > 0 ? caseStatus(record) : null)),
    figures: records.map((record) => [passShare(record), ...record.values]),
  };
}

export function isDisagreement(statuses: (ResultStatus | null | undefined)[]): boolean {
  return statuses.includes("passed") && statuses.some((status) => status && status !== "passed");
}
