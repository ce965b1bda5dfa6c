import { integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { ConnectorDefinition, TestSummary } from "../../../core/contracts/connector.ts";
import { projectIdColumn } from "./projects.ts";

export const connectors = sqliteTable(
  "connectors",
  {
    id: text("id").primaryKey(),
    projectId: projectIdColumn(),
    name: text("name").notNull(),
    description: text("description").notNull(),
    /** Without secret values. */
    definition: text("definition", { mode: "json" }).$type<ConnectorDefinition>().notNull(),
    /** Counts edits of the request. A test or an activation holds for one revision. */
    revision: integer("revision").notNull(),
    activeRevision: integer("active_revision"),
    testedRevision: integer("tested_revision"),
    lastTest: text("last_test", { mode: "json" }).$type<Omit<TestSummary, "stale">>(),
    createdAt: text("created_at").notNull(),
    updatedAt: text("updated_at").notNull(),
  },
  (table) => [uniqueIndex("connectors_by_name").on(table.projectId, table.name)],
);
