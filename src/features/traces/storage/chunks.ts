import { gunzipSync, gzipSync } from "node:zlib";
import { eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { RawSpan } from "../../../core/traces/span.ts";
import { chunks, type ShardDatabase, traces } from "./schema.ts";

const LINE_START = '{"trace":"';

/** A span's line starts with its trace's id, so that a chunk can be sifted without being parsed. */
export function lineOf({ trace, ...rest }: RawSpan): string {
  return JSON.stringify({ trace, ...rest });
}

export function traceOfLine(line: string): string {
  return line.slice(LINE_START.length, LINE_START.length + 32);
}

export function packLines(lines: string[]): Buffer {
  return gzipSync(lines.join("\n"), { level: 1 });
}

export function readLines(db: ShardDatabase, chunkId: number): string[] {
  const chunk = db.select({ spans: chunks.spans }).from(chunks).where(eq(chunks.id, chunkId)).get();
  return chunk ? gunzipSync(chunk.spans).toString().split("\n") : [];
}

/** A JSON list of the trace's spans. With `settledBefore`, only if its root and all else had come by then. */
export function readSpans(db: ShardDatabase, traceId: string, settledBefore?: number): string | null {
  const { chunkIds, hasRoot } = traces;
  const row = db.select({ chunkIds, hasRoot }).from(traces).where(eq(traces.id, traceId)).get();
  if (!row) return null;
  if (settledBefore !== undefined) {
    const isLast = eq(chunks.id, row.chunkIds.at(-1) ?? 0);
    const last = db.select({ receivedAt: chunks.receivedAt }).from(chunks).where(isLast).get();
    if (!row.hasRoot || !last || last.receivedAt > settledBefore) return null;
  }
  const own = (id: number): string[] => readLines(db, id).filter((line) => traceOfLine(line) === traceId);
  // Copied, since a slice of a text keeps the whole of it in memory.
  return `[${row.chunkIds.map((id) => Buffer.from(own(id).join(",")).toString()).join(",")}]`;
}

/** A statement takes 100 parameters, so the list is bound as one. */
export function isAmong(column: SQLWrapper, values: (string | number)[]): SQL {
  return sql`${column} in (select value from json_each(${JSON.stringify(values)}))`;
}
