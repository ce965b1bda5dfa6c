import type { Review } from "../../../core/contracts/score.ts";
import { resultStatus } from "../../../core/scoring/index.ts";
import type { CaseRecord, KeptScore, KeptScores, ResultRecord } from "../model/records.ts";
import type { ReviewChange } from "../model/run-state.ts";

type CaseOfResult = Pick<CaseRecord, "case_id"> & Pick<ResultRecord, "status">;

export function caseOfResult(sql: SqlStorage, id: number): CaseOfResult | undefined {
  const query = "SELECT case_id, status FROM results JOIN cases USING (position) WHERE id = ?";
  return sql.exec<CaseOfResult>(query, id).toArray()[0];
}

export function reviewedCaseIds(sql: SqlStorage): string[] {
  const query = `SELECT DISTINCT case_id FROM results CROSS JOIN cases USING (position) WHERE instr(scores, '"review":')`;
  return Array.from(sql.exec<Pick<CaseRecord, "case_id">>(query), ({ case_id }) => case_id);
}

/** A result that a retry has reopened meanwhile is left alone. */
export function setReview(sql: SqlStorage, { result: id, evaluator, review }: ReviewChange): void {
  const query = "SELECT scores FROM results WHERE id = ? AND status != 'pending'";
  const [row] = sql.exec<Pick<ResultRecord, "scores">>(query, id).toArray();
  const scores: KeptScores = JSON.parse(row?.scores ?? "{}");
  if (!Object.hasOwn(scores, evaluator)) return;

  const { review: earlier, ...score } = scores[evaluator] as KeptScore;
  const machine = earlier?.machine ?? { status: score.status, value: score.value };
  scores[evaluator] = review
    ? { ...score, status: review.status, value: reviewedValue(review, machine), review: { ...review, machine } }
    : { ...score, ...machine };
  const status = resultStatus(Object.values(scores));
  sql.exec("UPDATE results SET status = ?, scores = ? WHERE id = ?", status, JSON.stringify(scores), id);
}

/** Agreeing with the evaluator must not move its mean. */
function reviewedValue(review: Pick<Review, "status">, machine: Review["machine"]): number | null {
  if (review.status === machine.status) return machine.value;
  return review.status === "passed" ? 1 : 0;
}
