import type { Review } from "../../../core/contracts/score.ts";
import { resultStatus } from "../../../core/scoring/index.ts";
import type { KeptScore, KeptScores, ResultRecord } from "./records.ts";

export type ReviewInput = Omit<Review, "machine">;

/** Sets a score's review, or with `null` withdraws it. */
export function setReview(
  sql: SqlStorage,
  id: number,
  evaluator: string,
  review: ReviewInput | null,
): "reviewed" | "missing" | "pending" {
  const query = "SELECT status, scores FROM results WHERE id = ?";
  const [row] = sql.exec<Pick<ResultRecord, "status" | "scores">>(query, id).toArray();
  if (row?.status === "pending") return "pending";
  const scores: KeptScores = JSON.parse(row?.scores ?? "{}");
  if (!Object.hasOwn(scores, evaluator)) return "missing";

  const { review: earlier, ...score } = scores[evaluator] as KeptScore;
  const machine = earlier?.machine ?? { status: score.status, value: score.value };
  scores[evaluator] = review
    ? { ...score, status: review.status, value: reviewedValue(review, machine), review: { ...review, machine } }
    : { ...score, ...machine };
  const status = resultStatus(Object.values(scores));
  sql.exec("UPDATE results SET status = ?, scores = ? WHERE id = ?", status, JSON.stringify(scores), id);
  return "reviewed";
}

/** Agreeing with the evaluator must not move its mean. */
function reviewedValue(review: ReviewInput, machine: Review["machine"]): number | null {
  if (review.status === machine.status) return machine.value;
  return review.status === "passed" ? 1 : 0;
}
