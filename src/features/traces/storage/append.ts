import { getTableColumns } from "drizzle-orm";
import { LIMITS } from "../../../core/limits.ts";
import { searchable } from "../../../core/search/searchable.ts";
import { LATENCY_BIN } from "../../../core/traces/chart.ts";
import { readSpan } from "../../../core/traces/conventions/index.ts";
import type { RawSpan } from "../../../core/traces/span.ts";
import {
  addToSummary,
  type Fields,
  offerOf,
  type SpanOffer,
  type TraceSummary,
  totalsOf,
} from "../../../core/traces/summary.ts";
import { sourceOf } from "../../../core/traces/trace-id.ts";
import { packLines, readSpans } from "./chunks.ts";
import { type ShardDatabase, traces } from "./schema.ts";
import { prepare, type Statements } from "./statements.ts";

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
type Known = Pick<typeof traces.$inferSelect, "position" | "start" | "bytes" | "chunkIds" | "hasRoot"> & {
  summary: TraceSummary;
};

const EMPTY_ROW = Object.fromEntries(Object.keys(getTableColumns(traces)).map((name) => [name, null]));
const prepared = new WeakMap<ShardDatabase, Statements>();

/** Stores spans as one chunk, and brings their traces up to date. A span that is there already is left as it is. */
export function appendSpans(db: ShardDatabase, incoming: IncomingSpan[], isFull: boolean): Appended {
  const byTrace = Map.groupBy(incoming, ({ trace }) => trace);
  const statements = prepared.get(db) ?? prepare(db);
  prepared.set(db, statements);
  const found = statements.known.all({ ids: JSON.stringify([...byTrace.keys()]) });
  const known = new Map(found.map((row) => [row.id, { ...row, summary: row.summary ?? summaryOfStored(db, row.id) }]));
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
  const chunk = statements.addChunk.get(values);
  for (const [trace, spans] of grown) {
    const before = known.get(trace);
    const row = rowAfter(before, spans, chunk.id);
    const position = row.start === before?.start ? before.position : freePosition(statements, row.start);
    statements.saveTrace.run({ ...EMPTY_ROW, ...row, position, id: trace, source: sourceOf(trace), marks: {} });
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
    ...searchColumns(fields),
    latencyBin: Math.floor(Math.log(Math.max(totals.latency_ms, 0.01)) / LATENCY_BIN),
    inputTokens: token_usage?.input_tokens ?? null,
    outputTokens: token_usage?.output_tokens ?? null,
    totalTokens: token_usage?.total_tokens ?? null,
    bytes: spans.reduce((sum, span) => sum + span.bytes, before?.bytes ?? 0),
    chunkIds: [...(before?.chunkIds ?? []), chunkId],
    summary: totals.hasRoot && !before?.hasRoot ? null : summary,
  };
}

/** SQLite folds the case of ASCII letters by itself, so a second copy is kept only of a text that needs more. */
function searchColumns({ input, actual_output: output }: Fields): Partial<Row> {
  const folded = (text: string): string => {
    const whole = /[^\0-\x7f]/.test(text) ? searchable(text) : "";
    return whole && whole !== text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase()) ? whole : "";
  };
  return {
    ...(input !== undefined && { inputSearch: folded(input) }),
    ...(output !== undefined && { outputSearch: folded(output) }),
  };
}

function summaryOfStored(db: ShardDatabase, traceId: string): TraceSummary {
  const summary: TraceSummary = { spans: [], sources: {} };
  const spans: RawSpan[] = JSON.parse(readSpans(db, traceId) ?? "[]");
  addToSummary(
    summary,
    spans.map((span) => offerOf(span, readSpan(span))),
  );
  return summary;
}

function freePosition({ holder }: Statements, start: number): number {
  for (let spread = 1; ; spread *= 4) {
    const wanted = Math.round(start * 1000) + Math.floor(Math.random() * spread);
    if (holder.all({ wanted }).length === 0) return wanted;
  }
}
