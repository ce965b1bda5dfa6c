import type { RowStatus } from "../../../core/contracts/result.ts";
import type { Review } from "../../../core/contracts/score.ts";
import { resultStatus } from "../../../core/scoring/index.ts";
import type { KeptScore, KeptScores, ResultRecord } from "../model/records.ts";
import type { ReviewChange } from "../model/run-state.ts";
import { type Tables, withIds } from "./tables.ts";
import { readResults } from "./unstarted.ts";

export function caseOfResult(tables: Tables, id: number): { case_id: string; status: RowStatus } | undefined {
  type Row = Pick<ResultRecord, "position" | "status">;
  const [row] = readResults<Row>(tables, "id, position, status", withIds([id])).toArray();
  return row && { case_id: tables.cases.head(row.position).id, status: row.status };
}

export function reviewedCaseIds({ sql, cases }: Tables): string[] {
  const query = `SELECT DISTINCT position FROM results WHERE instr(scores, '"review":')`;
  return Array.from(sql.exec<Pick<ResultRecord, "position">>(query), ({ position }) => cases.head(position).id);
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
