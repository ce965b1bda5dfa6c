import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { MonitorSettings } from "../../../core/contracts/monitor.ts";
import { projectIdColumn } from "./projects.ts";

/** What a monitor has done is in its object, and its scores are with their traces. */
export const monitors = sqliteTable(
  "monitors",
  {
    id: text("id").primaryKey(),
    projectId: projectIdColumn(),
    name: text("name").notNull(),
    enabled: integer("enabled", { mode: "boolean" }).notNull(),
    settings: text("settings", { mode: "json" }).$type<MonitorSettings>().notNull(),
    createdAt: text("created_at").notNull(),
    updatedAt: text("updated_at").notNull(),
  },
  (table) => [index("monitors_by_project").on(table.projectId, table.id)],
);
