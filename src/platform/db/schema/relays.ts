import { integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { projectIdColumn } from "./projects.ts";

export const relays = sqliteTable(
  "relays",
  {
    id: text("id").primaryKey(),
    projectId: projectIdColumn(),
    name: text("name").notNull(),
    /** As the relay last reported it. */
    allow: text("allow", { mode: "json" }).$type<string[]>().notNull(),
    temporary: integer("temporary", { mode: "boolean" }).notNull(),
    lastSeenAt: text("last_seen_at"),
    createdAt: text("created_at").notNull(),
  },
  (table) => [uniqueIndex("relays_by_name").on(table.projectId, table.name)],
);
