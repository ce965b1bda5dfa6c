import { index, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { ExperimentRef } from "../../../core/contracts/experiment.ts";
import { projectIdColumn } from "./projects.ts";

/** An experiment only groups runs. Its figures are worked out from them, so that they follow reviews and retries. */
export const experiments = sqliteTable(
  "experiments",
  {
    id: text("id").primaryKey(),
    projectId: projectIdColumn(),
    suiteId: text("suite_id").notNull(),
    about: text("about", { mode: "json" }).$type<ExperimentRef>().notNull(),
  },
  (table) => [index("experiments_by_project").on(table.projectId, table.id)],
);
