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

/** A JSON list of the trace's spans. */
export function readSpans(db: ShardDatabase, traceId: string): string | null {
  const row = db.select({ chunkIds: traces.chunkIds }).from(traces).where(eq(traces.id, traceId)).get();
  if (!row) return null;
  const own = (id: number): string[] => readLines(db, id).filter((line) => traceOfLine(line) === traceId);
  // Copied, since a slice of a text keeps the whole of it in memory.
  return `[${row.chunkIds.map((id) => Buffer.from(own(id).join(",")).toString()).join(",")}]`;
}

/** A statement takes 100 parameters, so the list is bound as one. */
export function isAmong(column: SQLWrapper, values: (string | number)[]): SQL {
  return sql`${column} in (select value from json_each(${JSON.stringify(values)}))`;
}
