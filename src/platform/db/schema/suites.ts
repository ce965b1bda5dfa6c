import { sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { SuiteDefinition } from "../../../core/contracts/suite.ts";
import { projectIdColumn } from "./projects.ts";

export const suites = sqliteTable(
  "suites",
  {
    id: text("id").primaryKey(),
    projectId: projectIdColumn(),
    name: text("name").notNull(),
    /** Without secret values. */
    definition: text("definition", { mode: "json" }).$type<SuiteDefinition>().notNull(),
    createdAt: text("created_at").notNull(),
    updatedAt: text("updated_at").notNull(),
  },
  (table) => [uniqueIndex("suites_by_name").on(table.projectId, table.name)],
);
