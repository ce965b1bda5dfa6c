import type { Wave } from "../../../core/contracts/verdict.ts";

/** The ids of a case's repeats, then of its extra attempts. Binds the case's position, then the run's repeats. */
export const ATTEMPT_IDS = `SELECT id FROM results WHERE id >= ?1 * ?2 AND id < (?1 + 1) * ?2
  UNION ALL SELECT id FROM results WHERE extra = 1 AND position = ?1`;

/** The cases take turns, so that one case's attempts are spread over the wave, and a bad moment touches few of them. */
export function addExtraAttempts(sql: SqlStorage, { attempts }: Wave, repeats: number): void {
  const query = `SELECT position, (SELECT count(*) FROM results WHERE extra = 1 AND results.position = cases.position) AS made
    FROM cases WHERE case_id = ?`;
  let waiting = attempts.map(([id, count]) => ({
    ...sql.exec<{ position: number; made: number }>(query, id).one(),
    count,
  }));
  for (let turn = 1; waiting.length > 0; turn += 1) {
    for (const { position, made } of waiting) {
      sql.exec("INSERT INTO results (position, repeat, extra) VALUES (?, ?, 1)", position, repeats + made + turn);
    }
    waiting = waiting.filter(({ count }) => count > turn);
  }
}

export function stopAsking(sql: SqlStorage): void {
  sql.exec("DELETE FROM results WHERE extra = 1 AND status = 'pending'");
}
