import { index, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { ReviewDecision } from "../../../core/contracts/score.ts";
import { projectIdColumn } from "./projects.ts";
import { runs } from "./runs.ts";

/** What people decided of answers, for a suite's later runs. Each run keeps its own copy with its scores. */
export const reviews = sqliteTable(
  "reviews",
  {
    projectId: projectIdColumn(),
    suiteId: text("suite_id").notNull(),
    /** A hash of the case, the evaluator and the answer. */
    key: text("key").notNull(),
    runId: text("run_id")
      .notNull()
      .references(() => runs.id, { onDelete: "cascade" }),
    /** `null` once withdrawn, so that the copy in a baseline no longer applies either. */
    decision: text("decision", { mode: "json" }).$type<ReviewDecision>(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.suiteId, table.key] }),
    index("reviews_by_run").on(table.runId),
  ],
);
