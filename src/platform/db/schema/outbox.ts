import { primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { EventType } from "../../../core/contracts/automation.ts";
import { projectIdColumn } from "./projects.ts";

/** Events that automation has not yet taken. Each is written in one batch with the change that it reports. */
export const outbox = sqliteTable(
  "outbox",
  {
    projectId: projectIdColumn(),
    id: text("id").notNull(),
    type: text("type").$type<EventType>().notNull(),
    data: text("data", { mode: "json" }).$type<object>().notNull(),
    createdAt: text("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.id] })],
);
