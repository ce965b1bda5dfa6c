import { eq, getTableColumns, type Placeholder, sql } from "drizzle-orm";
import { LIMITS } from "../../../core/limits.ts";
import { searchable } from "../../../core/search/searchable.ts";
import { shortened } from "../../../core/text.ts";
import { LATENCY_BIN } from "../../../core/traces/chart.ts";
import {
  addToSummary,
  type Fields,
  type SpanOffer,
  type TraceSummary,
  totalsOf,
} from "../../../core/traces/summary.ts";
import { sourceOf } from "../../../core/traces/trace-id.ts";
import { isAmong, packLines } from "./chunks.ts";
import { chunks, type ShardDatabase, traces } from "./schema.ts";

export interface IncomingSpan extends SpanOffer {
  trace: string;
  line: string;
  bytes: number;
}

export interface Appended {
  /** Traces that begin in a later shard, since this one is full. */
  passedOn: string[];
  /** Spans for which their trace had no room. */
  overflow: number;
}

type Row = typeof traces.$inferInsert;
type Known = Pick<typeof traces.$inferSelect, "position" | "start" | "bytes" | "chunkIds" | "summary">;

const PREVIEW_LENGTH = 500;
const COLUMNS = Object.keys(getTableColumns(traces)) as (keyof Row)[];
const EMPTY_ROW = Object.fromEntries(COLUMNS.map((name) => [name, null]));

/** Stores spans as one chunk, and brings their traces up to date. A span that is there already is left as it is. */
export function appendSpans(db: ShardDatabase, incoming: IncomingSpan[], isFull: boolean): Appended {
  const byTrace = Map.groupBy(incoming, ({ trace }) => trace);
  const { id, position, start, bytes, chunkIds, summary } = traces;
  const rows = db.select({ id, position, start, bytes, chunkIds, summary }).from(traces);
  const found = rows.where(isAmong(id, [...byTrace.keys()])).all();
  const known = new Map(found.map((row) => [row.id, row]));
  const appended: Appended = { passedOn: [], overflow: 0 };
  const fresh = new Map<string, IncomingSpan[]>();
  for (const [trace, spans] of byTrace) {
    if (isFull && !known.has(trace)) appended.passedOn.push(trace);
    else fresh.set(trace, admissible(spans, known.get(trace), appended));
  }
  const grown = [...fresh].filter(([, spans]) => spans.length > 0);
  if (grown.length === 0) return appended;

  const lines = grown.flatMap(([, spans]) => spans.map(({ line }) => line));
  const values = { receivedAt: Date.now(), traceIds: grown.map(([trace]) => trace), spans: packLines(lines) };
  const chunk = db.insert(chunks).values(values).returning({ id: chunks.id }).get();
  const placeholders = Object.fromEntries(COLUMNS.map((name) => [name, sql.placeholder(name)]));
  const insert = db
    .insert(traces)
    .values(placeholders as Record<keyof Row, Placeholder>)
    .prepare();
  const freePosition = positionFinder(db);
  for (const [trace, spans] of grown) {
    const before = known.get(trace);
    const row = rowAfter(before, spans, chunk.id);
    const moved = row.start === before?.start ? {} : { position: freePosition(row.start) };
    if (before)
      db.update(traces)
        .set({ ...row, ...moved })
        .where(eq(position, before.position))
        .run();
    else insert.run({ ...EMPTY_ROW, ...row, ...moved, id: trace, source: sourceOf(trace), marks: {} });
  }
  return appended;
}

/** The last place is kept for the root, which ends last and says the most. */
function admissible(spans: IncomingSpan[], before: Known | undefined, appended: Appended): IncomingSpan[] {
  const ids = new Set(before?.summary.spans.map(({ id }) => id));
  let bytes = before?.bytes ?? 0;
  return spans.filter(({ outline, bytes: size }) => {
    if (ids.has(outline.id)) return false;
    const kept = outline.parent === null ? 0 : 1;
    const fits = ids.size + kept < LIMITS.traceSpans && bytes + size + kept * LIMITS.spanBytes <= LIMITS.traceBytes;
    if (fits) {
      ids.add(outline.id);
      bytes += size;
    } else appended.overflow += 1;
    return fits;
  });
}

function rowAfter(
  before: Known | undefined,
  spans: IncomingSpan[],
  chunkId: number,
): Omit<Row, "id" | "source" | "marks" | "position"> {
  const summary: TraceSummary = before?.summary ?? { spans: [], sources: {} };
  const fields = addToSummary(summary, spans);
  const { token_usage, ...totals } = totalsOf(summary);
  return {
    ...totals,
    ...fields,
    ...textColumns(fields),
    latencyBin: Math.floor(Math.log(Math.max(totals.latency_ms, 0.01)) / LATENCY_BIN),
    inputTokens: token_usage?.input_tokens ?? null,
    outputTokens: token_usage?.output_tokens ?? null,
    totalTokens: token_usage?.total_tokens ?? null,
    bytes: spans.reduce((sum, span) => sum + span.bytes, before?.bytes ?? 0),
    chunkIds: [...(before?.chunkIds ?? []), chunkId],
    summary,
  };
}

function textColumns({ input, actual_output: output }: Fields): Partial<Row> {
  return {
    ...(input !== undefined && { input: shortened(input, PREVIEW_LENGTH), inputSearch: searchable(input) }),
    ...(output !== undefined && {
      actual_output: shortened(output, PREVIEW_LENGTH) || null,
      outputSearch: searchable(output),
    }),
  };
}

function positionFinder(db: ShardDatabase): (start: number) => number {
  const { position } = traces;
  const holder = db
    .select({ position })
    .from(traces)
    .where(eq(position, sql.placeholder("wanted")))
    .prepare();
  return (start) => {
    for (let spread = 1; ; spread *= 4) {
      const wanted = Math.round(start * 1000) + Math.floor(Math.random() * spread);
      if (holder.all({ wanted }).length === 0) return wanted;
    }
  };
}
