import { integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { PriceTable } from "../../../core/contracts/project.ts";
import { organizationIdColumn } from "./organizations.ts";

export const projects = sqliteTable(
  "projects",
  {
    id: text("id").primaryKey(),
    organizationId: organizationIdColumn(),
    name: text("name").notNull(),
    /** The name that the operator finds it by, whatever it is renamed to. */
    workspaceName: text("workspace_name"),
    retentionDays: integer("retention_days"),
    /** Kept here so that a deleted run's number is never given to another. */
    lastRunNumber: integer("last_run_number").notNull().default(0),
    createdAt: text("created_at").notNull(),
    /** Set while its data is being removed; from then on nobody reaches it. */
    deletedAt: text("deleted_at"),
  },
  (table) => [uniqueIndex("projects_by_organization").on(table.organizationId, table.workspaceName)],
);

/** The tenant column of every table that belongs to a project. */
export const projectIdColumn = () =>
  text("project_id")
    .notNull()
    .references(() => projects.id, { onDelete: "cascade" });

export const priceTables = sqliteTable("price_tables", {
  projectId: projectIdColumn().primaryKey(),
  prices: text("prices", { mode: "json" }).$type<PriceTable>().notNull(),
});
