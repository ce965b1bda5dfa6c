import { index, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { projectIdColumn } from "./projects.ts";
import { runs } from "./runs.ts";

/** Only the pair is kept. Its figures are worked out when read, so they follow reviews and retries. */
export const comparisons = sqliteTable(
  "comparisons",
  {
    id: text("id").primaryKey(),
    projectId: projectIdColumn(),
    /** A run or a baseline. */
    baseId: text("base_id").notNull(),
    /** The same id if it is a run's, so that deleting that run deletes the comparison. */
    baseRunId: text("base_run_id").references(() => runs.id, { onDelete: "cascade" }),
    candidateId: text("candidate_id")
      .notNull()
      .references(() => runs.id, { onDelete: "cascade" }),
    createdAt: text("created_at").notNull(),
  },
  (table) => [
    index("comparisons_by_project").on(table.projectId, table.id),
    index("comparisons_by_base_run").on(table.baseRunId),
    uniqueIndex("comparisons_by_pair").on(table.candidateId, table.baseId),
  ],
);
