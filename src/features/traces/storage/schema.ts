import type { DrizzleSqliteDODatabase } from "drizzle-orm/durable-sqlite";
import { blob, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { ResultStatus, Score } from "../../../core/contracts/score.ts";
import type { TraceSummary } from "../../../core/traces/summary.ts";

// The tables of one shard. Every row and index entry is a billed write, so a trace takes two and a span none.
// Scans read a row from its first column, so the large ones come last.

export type ShardDatabase = DrizzleSqliteDODatabase;

export const traces = sqliteTable("traces", {
  /** Its start in microseconds, or a little later if that is taken. The table is thereby its own index by time. */
  position: integer("position").primaryKey(),
  id: text("id").notNull().unique(),
  source: text("source").$type<"production" | "run">().notNull(),
  start: real("start").notNull(),
  hasRoot: integer("has_root", { mode: "boolean" }).notNull(),
  latency_ms: real("latency_ms").notNull(),
  latencyBin: integer("latency_bin").notNull(),
  inputTokens: real("input_tokens"),
  outputTokens: real("output_tokens"),
  totalTokens: real("total_tokens"),
  cost_usd: real("cost_usd"),
  span_count: integer("span_count").notNull(),
  bytes: integer("bytes").notNull(),
  /** How each monitor that scored it found it. */
  marks: text("marks", { mode: "json" }).$type<Record<string, ResultStatus>>().notNull(),
  name: text("name"),
  error: text("error"),
  model: text("model"),
  service: text("service"),
  environment: text("environment"),
  session_id: text("session_id"),
  user_id: text("user_id"),
  /** In the order of their arrival. */
  chunkIds: text("chunk_ids", { mode: "json" }).$type<number[]>().notNull(),
  /** As much as is searched. An empty answer says that there is none. */
  input: text("input"),
  actual_output: text("actual_output"),
  inputSearch: text("input_search"),
  outputSearch: text("output_search"),
  /** JSON's null once the root has come, which keeps scans short. A span that comes later has it worked out anew. */
  summary: text("summary", { mode: "json" }).$type<TraceSummary | null>().notNull(),
});

/** The spans that one request brought to this shard, as gzipped lines of JSON. They are also the log of arrivals. */
export const chunks = sqliteTable("chunks", {
  id: integer("id").primaryKey({ autoIncrement: true }),
  receivedAt: integer("received_at").notNull(),
  traceIds: text("trace_ids", { mode: "json" }).$type<string[]>().notNull(),
  spans: blob("spans", { mode: "buffer" }).notNull(),
});

/** What a monitor's evaluators made of a trace. It lies here so that it goes when the trace does. */
export const scores = sqliteTable(
  "scores",
  {
    traceId: text("trace_id").notNull(),
    monitorId: text("monitor_id").notNull(),
    scores: text("scores", { mode: "json" }).$type<Record<string, Score>>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.traceId, table.monitorId] })],
);
