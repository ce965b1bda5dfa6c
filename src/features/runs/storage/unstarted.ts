import type { Clause, Tables } from "./tables.ts";

// A result gets its row with its first step, since a row that only said "pending" would be one more billed write.
// Until then it is a gap in the ids. At most the scheduler's window and one chunk are.

export function rowCount(sql: SqlStorage): number {
  return sql.exec<{ count: number }>("SELECT coalesce(max(id) + 1, 0) AS count FROM results").one().count;
}

export function findUnstarted({ sql, plan, cases }: Omit<Tables, "unstarted">, finished: number): Set<number> {
  const end = Math.min(rowCount(sql), cases.count * plan.repeats);
  const gaps = new Set<number>();
  if (finished === end) return gaps;
  const query = `SELECT before + 1, id FROM (SELECT id, lag(id, 1, -1) OVER (ORDER BY id) AS before FROM results WHERE id < ?)
    WHERE id > before + 1`;
  for (const [from, to] of sql.exec(query, end).raw<[number, number]>()) {
    for (let id = from; id < to; id += 1) gaps.add(id);
  }
  return gaps;
}

/** A SELECT of results, with the unstarted ones as if they had their rows. It may be followed by ORDER BY and LIMIT. */
export function selectResults({ plan, unstarted }: Tables, columns: string | Clause, where: Clause): Clause {
  const selected = typeof columns === "string" ? { sql: columns, values: [] } : columns;
  const from = (source: string, ...values: string[]): Clause => ({
    sql: `SELECT ${selected.sql} FROM ${source} WHERE ${where.sql}`,
    values: [...selected.values, ...values, ...where.values],
  });
  const stored = from("results");
  if (unstarted.size === 0) return stored;
  const blank = from(
    `(SELECT value AS id, value / ${plan.repeats} AS position, value % ${plan.repeats} + 1 AS repeat, 0 AS extra,
       'pending' AS status, NULL AS latency_ms, NULL AS tokens, NULL AS cost_usd, 0 AS judge_cost_usd, NULL AS error,
       '{}' AS scores, NULL AS work, NULL AS output, NULL AS reply FROM json_each(?)) AS results`,
    JSON.stringify([...unstarted]),
  );
  return { sql: `${stored.sql} UNION ALL ${blank.sql}`, values: [...stored.values, ...blank.values] };
}

/** By id. `columns` must include it. */
export function readResults<Row extends Record<string, SqlStorageValue>>(
  tables: Tables,
  columns: string,
  where: Clause,
  limit = -1,
): SqlStorageCursor<Row> {
  const { sql, values } = selectResults(tables, columns, where);
  return tables.sql.exec<Row>(`${sql} ORDER BY id LIMIT ?`, ...values, limit);
}

/** Where a repeat is in its run. */
export function placeOf(id: number, repeats: number): { position: number; repeat: number } {
  return { position: Math.floor(id / repeats), repeat: (id % repeats) + 1 };
}
