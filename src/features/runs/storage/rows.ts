import type { ResultRow, ResultRowQuery, ResultRows } from "../../../core/contracts/result.ts";
import { leading } from "../../../core/text.ts";
import { type KeptScores, parseOptional, type ResultRecord } from "../model/records.ts";
import { extraIds, repeatIds } from "./extra-attempts.ts";
import { conditionOf, NO_FILTER, scorePath } from "./filter.ts";
import { type ReadReply, withSearch } from "./search.ts";
import type { CaseHead } from "./stored-cases.ts";
import { type Tables, withIds } from "./tables.ts";
import { readResults, rowCount, selectResults } from "./unstarted.ts";

type Columns = Pick<
  ResultRecord,
  "id" | "position" | "repeat" | "extra" | "status" | "latency_ms" | "error" | "scores" | "output"
>;

const PREVIEW_LENGTH = 300;
const PREVIEWS = `id, position, repeat, extra, status, latency_ms, error, scores,
  substr(output, 1, ${PREVIEW_LENGTH}) AS output`;

export async function findRows(tables: Tables, query: ResultRowQuery, readReply: ReadReply): Promise<ResultRows> {
  const { sql, plan, cases } = tables;
  const where = await withSearch(tables, conditionOf(query, cases), query.search, readReply);
  if (where.sql === NO_FILTER && query.sort === "position") {
    const total = Math.min(plan.total, rowCount(sql));
    return { total, items: previews(tables, idsInOrder(query, total)) };
  }

  const columns =
    query.sort === "value" && query.evaluator !== undefined
      ? { sql: "id, scores ->> ?", values: [scorePath(query.evaluator, "value")] }
      : `id, ${query.sort === "latency" ? "latency_ms" : "id"}`;
  const matching = selectResults(tables, columns, where);
  // The count rides along, so that a filter costs one scan and not two.
  const found = sql
    .exec<{ id: number; total: number }>(
      `WITH found (id, sort_key) AS MATERIALIZED (${matching.sql})
       SELECT id, total FROM (SELECT count(*) AS total FROM found) LEFT JOIN
         (SELECT id FROM found ORDER BY sort_key ${query.order} NULLS LAST, id LIMIT ? OFFSET ?)`,
      ...matching.values,
      query.limit,
      query.offset,
    )
    .toArray();
  const ids = found.map((row) => row.id);
  return { total: found[0]?.total ?? 0, items: previews(tables, ids) };
}

/** Repeats and extra attempts alike. */
export function attemptRows(tables: Tables, caseIds: string[]): ResultRow[] {
  const { sql, plan, cases } = tables;
  const positions = [...cases.positionsOf(caseIds).values()];
  const ids = positions.flatMap((position) => [...repeatIds([position], plan.repeats), ...extraIds(sql, position)]);
  return previews(tables, ids);
}

/** Repeats' ids have no gaps, so an unfiltered page needs no scan. */
function idsInOrder({ offset, limit, order }: ResultRowQuery, stored: number): number[] {
  const length = Math.max(0, Math.min(limit, stored - offset));
  return Array.from({ length }, (_, index) => (order === "asc" ? offset + index : stored - 1 - offset - index));
}

function previews(tables: Tables, ids: number[]): ResultRow[] {
  const rows = readResults<Columns>(tables, PREVIEWS, withIds(ids)).toArray();
  const byId = new Map(rows.map((row) => [row.id, rowOf(row, tables.cases.head(row.position))]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

function rowOf({ output, position: _position, ...row }: Columns, item: CaseHead): ResultRow {
  const scores = Object.entries(JSON.parse(row.scores) as KeptScores);
  return {
    ...row,
    extra: row.extra === 1,
    actual_output: output,
    case_id: item.id,
    input: leading(item.input, PREVIEW_LENGTH),
    tags: item.tags,
    error: parseOptional(row.error),
    scores: Object.fromEntries(
      scores.map(([id, { status, value, review }]) => [id, { status, value, reviewed: !!review }]),
    ),
  };
}
