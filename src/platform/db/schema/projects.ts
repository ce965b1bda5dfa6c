import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const projects = sqliteTable(
  "projects",
  {
    id: text("id").primaryKey(),
    organizationId: text("organization_id").notNull(),
    name: text("name").notNull(),
    retentionDays: integer("retention_days"),
    createdAt: text("created_at").notNull(),
  },
  (table) => [index("projects_by_organization").on(table.organizationId)],
);

/** The tenant column of every table that belongs to a project. */
export const projectIdColumn = () =>
  text("project_id")
    .notNull()
    .references(() => projects.id, { onDelete: "cascade" });
