import type { Wave } from "../../../core/contracts/verdict.ts";
import type { Tables } from "./tables.ts";

/** The ids of the repeats of the cases at these positions. */
export function repeatIds(positions: Iterable<number>, repeats: number): number[] {
  return [...positions].flatMap((position) =>
    Array.from({ length: repeats }, (_, offset) => position * repeats + offset),
  );
}

export function extraIds(sql: SqlStorage, position: number): number[] {
  return [
    ...sql.exec("SELECT id FROM results WHERE extra = 1 AND position = ? ORDER BY id", position).raw<[number]>(),
  ].flat();
}

/** The cases take turns, so that one case's attempts are spread over the wave, and a bad moment touches few of them. */
export function addExtraAttempts({ sql, cases, plan: { repeats } }: Tables, { attempts }: Wave): void {
  const positions = cases.positionsOf(attempts.map(([id]) => id));
  let waiting = attempts.map(([id, count]) => {
    const position = positions.get(id) as number;
    return { position, made: extraIds(sql, position).length, count };
  });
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
