import type { RowStatus } from "../../../core/contracts/result.ts";
import type { ResultStatus } from "../../../core/contracts/score.ts";
import type { ExtraAttemptGoal } from "../../../core/contracts/verdict.ts";
import { wantsAnotherAttempt } from "../../../core/verdict/extra-attempts.ts";
import type { Goal } from "./facts.ts";

/** The ids of a case's repeats, then of its extra attempts. Binds the case's position, then the run's repeats. */
export const ATTEMPT_IDS = `SELECT id FROM results WHERE id >= ?1 * ?2 AND id < (?1 + 1) * ?2
  UNION ALL SELECT id FROM results WHERE extra = 1 AND position = ?1`;

/** Adds the case's next attempt if the goal wants one. */
export function continueAsking(sql: SqlStorage, goal: Goal, position: number, repeats: number): boolean {
  const attempts = sql.exec<{ status: RowStatus }>(
    `SELECT status FROM results WHERE id IN (${ATTEMPT_IDS})`,
    position,
    repeats,
  );
  const statuses = attempts.toArray().map((attempt) => attempt.status);
  if (statuses.includes("pending") || !wantsAnotherAttempt(goal, statuses as ResultStatus[])) return false;
  sql.exec("INSERT INTO results (position, repeat, extra) VALUES (?, ?, 1)", position, statuses.length + 1);
  return true;
}

/** Returns how many cases are to be asked again. */
export function startAsking(sql: SqlStorage, goal: ExtraAttemptGoal, repeats: number): number {
  const asked = goal.case_ids.filter((id) => {
    const [found] = sql.exec<{ position: number }>("SELECT position FROM cases WHERE case_id = ?", id).toArray();
    return found && continueAsking(sql, goal, found.position, repeats);
  });
  return asked.length;
}

export function stopAsking(sql: SqlStorage): void {
  sql.exec("DELETE FROM results WHERE extra = 1 AND status = 'pending'");
}
