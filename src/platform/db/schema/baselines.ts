import { index, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Baseline, BaselineHeader } from "../../../core/contracts/baseline.ts";
import { projectIdColumn } from "./projects.ts";
import { suites } from "./suites.ts";

/** A baseline's cases are in R2, so it needs neither a row for each nor the run that it was made from. */
export const baselines = sqliteTable(
  "baselines",
  {
    id: text("id").primaryKey(),
    projectId: projectIdColumn(),
    suiteId: text("suite_id").references(() => suites.id, { onDelete: "cascade" }),
    runId: text("run_id"),
    status: text("status").$type<Baseline["status"]>().notNull(),
    header: text("header", { mode: "json" }).$type<BaselineHeader>().notNull(),
    cases: text("cases", { mode: "json" }).$type<Baseline["cases"]>(),
    approvedBy: text("approved_by").notNull(),
    /** Of an imported file, so that CI sending the same one with every run stores it once. */
    digest: text("digest"),
  },
  (table) => [
    index("baselines_by_suite").on(table.suiteId, table.status),
    index("baselines_by_run").on(table.runId),
    uniqueIndex("baselines_by_digest").on(table.projectId, table.digest),
  ],
);
