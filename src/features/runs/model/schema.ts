import { sql } from "drizzle-orm";
import { index, integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { RowStatus } from "../../../core/contracts/result.ts";

// The tables of one Run object. Every index entry is a billed write, and scans read a row from its first column,
// so there are few indexes and the large columns come last.

/** The run's frozen `plan` and its `state`, as JSON. */
export const metadata = sqliteTable("facts", {
  name: text("name").primaryKey(),
  value: text("value").notNull(),
});

/**
 * A copy of each case, so that the run stays readable when its dataset is deleted. A row holds the cases from
 * `position` on: three JSON lists with an item for each, and a line for each whole case.
 */
export const caseBlocks = sqliteTable("case_blocks", {
  position: integer("position").primaryKey(),
  ids: text("ids").notNull(),
  tags: text("tags").notNull(),
  details: text("details").notNull(),
  bodies: text("bodies").notNull(),
});

/**
 * A repeat's id is `position × repeats + repeat − 1`. Extra attempts follow the last of those. The id of one that
 * was dropped is not given again, since the endpoint has seen it in an `Idempotency-Key`.
 */
export const results = sqliteTable(
  "results",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    position: integer("position").notNull(),
    repeat: integer("repeat").notNull(),
    extra: integer("extra").notNull(),
    status: text("status").$type<RowStatus>().notNull().default("pending"),
    latencyMs: real("latency_ms"),
    tokens: real("tokens"),
    costUsd: real("cost_usd"),
    judgeCostUsd: real("judge_cost_usd").default(0),
    error: text("error"),
    scores: text("scores").notNull().default("{}"),
    work: text("work"),
    output: text("output"),
    reply: text("reply"),
    /** What is read only when one result is opened: calls on the wire, and judges' prompts and replies. */
    attached: text("attached"),
  },
  (table) => [index("extra_attempts_by_case").on(table.position).where(sql`extra = 1`)],
);

/** The attachments that their result's row has no room for. */
export const attachments = sqliteTable("evidence", {
  id: integer("id").primaryKey(),
  name: text("name").notNull(),
  body: text("body").notNull(),
});

/**
 * What verdicts and comparisons read of the results from `position` to before `next`. Triggers on `results`, which
 * Drizzle cannot declare, delete a page when one of its results is written.
 */
export const attemptPages = sqliteTable("attempt_pages", {
  position: integer("position").primaryKey(),
  next: integer("next").notNull(),
  attempts: text("attempts").notNull(),
});
