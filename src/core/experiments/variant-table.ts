import type { ResultStatus } from "../contracts/score.ts";
import type { CaseOutcome } from "../contracts/verdict.ts";
import { caseStatus, passShare, recordOf } from "../verdict/checks/case-record.ts";

/** How one variant did on a run of cases, by their places. Every variant of an experiment has the same cases in one order. */
export interface VariantScores {
  statuses: (ResultStatus | null)[];
  /** The share of each case's repeats that passed, then each evaluator's mean. `null` where there is none. */
  figures: (number | null)[][];
  /** The places, among a case's figures, of the evaluators that skipped it. */
  skipped: number[][];
}

export function scoresOf(outcomes: CaseOutcome[], evaluatorIds: string[]): VariantScores {
  const records = outcomes.map((outcome) => recordOf(outcome, evaluatorIds));
  return {
    statuses: records.map((record) => (record.repeats > 0 ? caseStatus(record) : null)),
    figures: records.map((record) => [passShare(record), ...record.values]),
    skipped: records.map(({ checks, values }) =>
      checks.flatMap((history, index) => (history.startsWith("s") && values[index] === null ? index + 1 : [])),
    ),
  };
}

/** A variant must not win by a skip, so its case fails where an evaluator skipped it and scored the rival's. */
export function figuresAgainst(own: VariantScores, rival: VariantScores, place: number): (number | null)[] {
  const figures = own.figures[place] ?? [];
  const lostScores = own.skipped[place]?.some((figure) => typeof rival.figures[place]?.[figure] === "number");
  return lostScores ? figures.with(0, 0) : figures;
}

export function isDisagreement(statuses: (ResultStatus | null | undefined)[]): boolean {
  return statuses.includes("passed") && statuses.some((status) => status && status !== "passed");
}
