import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Run, RunStatus } from "../../../core/contracts/run.ts";
import { projectIdColumn } from "./projects.ts";

/** One summary row for each run, for lists. The Run object owns the truth and keeps this row up to date. */
export const runs = sqliteTable(
  "runs",
  {
    id: text("id").primaryKey(),
    projectId: projectIdColumn(),
    /** No foreign key: a run outlives its suite. */
    suiteId: text("suite_id").notNull(),
    number: integer("number").notNull(),
    status: text("status").$type<RunStatus>().notNull(),
    idempotencyKey: text("idempotency_key"),
    summary: text("summary", { mode: "json" }).$type<Run>().notNull(),
    createdAt: text("created_at").notNull(),
  },
  (table) => [
    index("runs_by_project").on(table.projectId, table.id),
    index("runs_by_suite").on(table.projectId, table.suiteId, table.id),
    uniqueIndex("runs_by_number").on(table.projectId, table.number),
    uniqueIndex("runs_by_idempotency_key").on(table.projectId, table.idempotencyKey),
  ],
);
