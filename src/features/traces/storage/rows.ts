import { and, count, desc, getTableColumns, lt, lte, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { TraceFilter, TraceRow } from "../../../core/contracts/trace.ts";
import { shortened } from "../../../core/text.ts";
import type { ChartCell } from "../../../core/traces/chart.ts";
import { isAmong } from "./chunks.ts";
import { conditionOf, markOf } from "./filter.ts";
import { type ShardDatabase, traces } from "./schema.ts";

/** A trace's place in the order of all shards. */
export interface Place {
  position: number;
  id: string;
}

export interface PlacedRow {
  position: number;
  row: TraceRow;
}

const { summary, inputSearch, outputSearch, chunkIds, bytes, hasRoot, latencyBin, ...LISTED } = getTableColumns(traces);

const PREVIEW_LENGTH = 500;
const startOf = (column: SQLWrapper): SQL<string | null> => sql`substr(${column}, 1, ${PREVIEW_LENGTH + 1})`;

export function listRows(db: ShardDatabase, filter: TraceFilter, before: Place | null, limit: number): PlacedRow[] {
  const { position, id } = traces;
  const earlier = before && and(lte(position, before.position), or(lt(position, before.position), lt(id, before.id)));
  const rows = db
    .select({ ...LISTED, input: startOf(traces.input), actual_output: startOf(traces.actual_output) })
    .from(traces)
    .where(and(conditionOf(filter), earlier ?? undefined))
    .orderBy(desc(position))
    .limit(limit)
    .all();
  return rows.map(({ position, start, name, inputTokens, outputTokens, totalTokens, marks, ...row }) => ({
    position,
    row: {
      ...row,
      name: name ?? "",
      input: row.input && shortened(row.input, PREVIEW_LENGTH),
      actual_output: row.actual_output ? shortened(row.actual_output, PREVIEW_LENGTH) : null,
      monitors: Object.entries(marks).map(([monitor_id, status]) => ({ monitor_id, status })),
      started_at: new Date(start).toISOString(),
      token_usage:
        totalTokens === null
          ? null
          : { input_tokens: inputTokens, output_tokens: outputTokens, total_tokens: totalTokens },
    },
  }));
}

export function heldAmong(db: ShardDatabase, ids: string[]): string[] {
  return db
    .select({ id: traces.id })
    .from(traces)
    .where(isAmong(traces.id, ids))
    .all()
    .map(({ id }) => id);
}

export function chartCells(db: ShardDatabase, filter: TraceFilter, stepMs: number): ChartCell[] {
  return db
    .select({
      step: sql<number>`cast(${traces.position} / ${stepMs * 1000} as integer)`.as("step"),
      bin: traces.latencyBin,
      traces: count(),
      errors: count(traces.error),
      passed: sql<number>`total(${markOf(filter.monitor)} = 'passed')`,
      failed: sql<number>`total(${markOf(filter.monitor)} = 'failed')`,
      tokens: sql<number | null>`sum(${traces.totalTokens})`,
      cost: sql<number | null>`sum(${traces.cost_usd})`,
      latency: sql<number>`avg(${traces.latency_ms})`,
    })
    .from(traces)
    .where(conditionOf(filter))
    .groupBy(sql`step`, traces.latencyBin)
    .all();
}
