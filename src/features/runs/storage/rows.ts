import type { ResultRow, ResultRowQuery, ResultRows } from "../../../core/contracts/result.ts";
import { type CaseRecord, type KeptScores, parseOptional, type ResultRecord } from "../model/records.ts";
import { ATTEMPT_IDS } from "./extra-attempts.ts";
import { conditionOf, scorePath } from "./filter.ts";
import { positionsOf } from "./outcomes.ts";
import { type ReadReply, withSearch } from "./search.ts";

type Columns = Pick<ResultRecord, "id" | "repeat" | "extra" | "status" | "latency_ms" | "error" | "scores" | "output"> &
  Pick<CaseRecord, "case_id" | "tags" | "input">;

const PREVIEW_LENGTH = 300;
const PREVIEWS = `SELECT id, case_id, repeat, extra, status, latency_ms, error, scores, tags,
    substr(input, 1, ${PREVIEW_LENGTH}) AS input, substr(output, 1, ${PREVIEW_LENGTH}) AS output
  FROM results JOIN cases USING (position)`;

export async function findRows(
  sql: SqlStorage,
  query: ResultRowQuery,
  stored: number,
  readReply: ReadReply,
): Promise<ResultRows> {
  const where = await withSearch(sql, conditionOf(query), query.search, readReply);
  const filtered = where.sql !== conditionOf({}).sql;
  if (!filtered && query.sort === "position") return { total: stored, items: previews(sql, idsInOrder(query, stored)) };

  const byValue = query.sort === "value" && query.evaluator !== undefined;
  const key = byValue ? "scores ->> ?" : query.sort === "latency" ? "latency_ms" : "id";
  // The count rides along, so that a filter costs one scan and not two.
  const found = sql
    .exec<{ id: number; total: number }>(
      `WITH found AS MATERIALIZED (SELECT id, ${key} AS sort_key FROM results WHERE ${where.sql})
       SELECT id, total FROM (SELECT count(*) AS total FROM found) LEFT JOIN
         (SELECT id FROM found ORDER BY sort_key ${query.order} NULLS LAST, id LIMIT ? OFFSET ?)`,
      ...(byValue ? [scorePath(query.evaluator ?? "", "value")] : []),
      ...where.values,
      query.limit,
      query.offset,
    )
    .toArray();
  return {
    total: found[0]?.total ?? 0,
    items: previews(
      sql,
      found.map((row) => row.id),
    ),
  };
}

/** Repeats and extra attempts alike. */
export function attemptRows(sql: SqlStorage, repeats: number, caseIds: string[]): ResultRow[] {
  return positionsOf(sql, caseIds)
    .flatMap((position) =>
      sql.exec<Columns>(`${PREVIEWS} WHERE id IN (${ATTEMPT_IDS}) ORDER BY id`, position, repeats).toArray(),
    )
    .map(rowOf);
}

/** Repeats' ids have no gaps, so an unfiltered page needs no scan. */
function idsInOrder({ offset, limit, order }: ResultRowQuery, stored: number): number[] {
  const length = Math.max(0, Math.min(limit, stored - offset));
  return Array.from({ length }, (_, index) => (order === "asc" ? offset + index : stored - 1 - offset - index));
}

function previews(sql: SqlStorage, ids: number[]): ResultRow[] {
  const rows = sql.exec<Columns>(`${PREVIEWS} WHERE id IN (SELECT value FROM json_each(?))`, JSON.stringify(ids));
  const byId = new Map(rows.toArray().map((row) => [row.id, rowOf(row)]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

function rowOf({ output, ...row }: Columns): ResultRow {
  const scores = Object.entries(JSON.parse(row.scores) as KeptScores);
  return {
    ...row,
    extra: row.extra === 1,
    actual_output: output,
    tags: JSON.parse(row.tags),
    error: parseOptional(row.error),
    scores: Object.fromEntries(
      scores.map(([id, { status, value, review }]) => [id, { status, value, reviewed: !!review }]),
    ),
  };
}
