import type { Confusion } from "../../../core/contracts/figures.ts";
import type { Counts, EvaluatorTally } from "../../../core/contracts/run.ts";
import type { ResultStatus, Score } from "../../../core/contracts/score.ts";
import type { KeptScores, ResultRecord } from "../model/records.ts";

export type ScoreTally = Pick<
  EvaluatorTally,
  "id" | "scored" | "passed" | "errored" | "skipped" | "reviews" | "reviewed"
> & {
  sum: number;
};

/** Running totals of the finished results. */
export interface Tally {
  counts: Omit<Counts, "total">;
  errors: { endpoint: number; scoring: number };
  extraAttempts: number;
  evaluators: ScoreTally[];
  /** Of the cases' own checks, once there is one. */
  checks?: ScoreTally;
}

export interface Finished {
  extra: boolean;
  status: ResultStatus;
  endpointError: boolean;
  scores: KeptScores;
}

function empty({ id }: { id: string }): ScoreTally {
  const reviews = { both_pass: 0, only_reviewer: 0, only_evaluator: 0, both_fail: 0 };
  return { id, scored: 0, passed: 0, errored: 0, skipped: 0, sum: 0, reviews };
}

function emptyTally(evaluators: { id: string }[]): Tally {
  return {
    counts: { passed: 0, failed: 0, errored: 0, unscored: 0 },
    errors: { endpoint: 0, scoring: 0 },
    extraAttempts: 0,
    evaluators: evaluators.map(empty),
  };
}

export function recount(sql: SqlStorage, evaluators: { id: string }[]): Tally {
  const tally = emptyTally(evaluators);
  type Row = Pick<ResultRecord, "extra" | "error" | "scores"> & { status: ResultStatus };
  for (const row of sql.exec<Row>("SELECT extra, status, error, scores FROM results WHERE status != 'pending'")) {
    count(tally, {
      extra: row.extra === 1,
      status: row.status,
      endpointError: !!row.error,
      scores: JSON.parse(row.scores),
    });
  }
  return tally;
}

export function count(tally: Tally, result: Finished): void {
  if (result.extra) {
    tally.extraAttempts += 1;
    return;
  }
  tally.counts[result.status] += 1;
  if (result.endpointError) tally.errors.endpoint += 1;
  if (Object.values(result.scores).some((score) => score.status === "errored")) tally.errors.scoring += 1;
  for (const [id, score] of Object.entries(result.scores)) {
    const shared = tally.evaluators.find((evaluator) => evaluator.id === id);
    if (!shared) tally.checks ??= empty({ id: "" });
    countScore(shared ?? (tally.checks as ScoreTally), score);
  }
}

export function finishedCount({ counts }: Tally): number {
  return counts.passed + counts.failed + counts.errored + counts.unscored;
}

function countScore(tally: ScoreTally, score: Score): void {
  if (score.status === "errored" || score.status === "skipped") {
    tally[score.status] += 1;
    return;
  }
  tally.scored += 1;
  tally.sum += score.value ?? 0;
  if (score.status === "passed") tally.passed += 1;
  if (score.review) tally.reviewed = (tally.reviewed ?? 0) + 1;
  const cell = reviewCell(score);
  if (cell) tally.reviews[cell] += 1;
}

/** A review of a score that the evaluator never gave says nothing of the evaluator, and an inherited one nothing new. */
function reviewCell({ review }: Score): keyof Confusion | null {
  if (review?.inherited) return null;
  if (review?.machine.status === "passed") return review.status === "passed" ? "both_pass" : "only_evaluator";
  if (review?.machine.status === "failed") return review.status === "passed" ? "only_reviewer" : "both_fail";
  return null;
}
