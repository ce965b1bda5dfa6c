import { primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { comparisons } from "./comparisons.ts";
import { projectIdColumn } from "./projects.ts";

/** People's blind votes on a comparison's pairs of answers. */
export const votes = sqliteTable(
  "votes",
  {
    projectId: projectIdColumn(),
    comparisonId: text("comparison_id")
      .notNull()
      .references(() => comparisons.id, { onDelete: "cascade" }),
    voter: text("voter").notNull(),
    caseId: text("case_id").notNull(),
    /** 1 for the candidate, 0 for the base and 0.5 for a tie. */
    value: real("value").notNull(),
  },
  (table) => [primaryKey({ columns: [table.comparisonId, table.voter, table.caseId] })],
);
