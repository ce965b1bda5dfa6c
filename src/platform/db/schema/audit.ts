import { index, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { JsonObject } from "../../../core/json.ts";
import type { Actor } from "../../scope.ts";
import { organizationIdColumn } from "./organizations.ts";

export const auditEntries = sqliteTable(
  "audit_entries",
  {
    id: text("id").primaryKey(),
    organizationId: organizationIdColumn(),
    /** Not a reference: the record of a project outlives the project. */
    projectId: text("project_id"),
    actorType: text("actor_type").$type<Actor["type"]>().notNull(),
    actorId: text("actor_id").notNull(),
    actorName: text("actor_name").notNull(),
    action: text("action").notNull(),
    targetId: text("target_id").notNull(),
    targetName: text("target_name"),
    details: text("details", { mode: "json" }).$type<JsonObject>().notNull(),
    createdAt: text("created_at").notNull(),
  },
  (table) => [index("audit_entries_by_organization").on(table.organizationId, table.id)],
);
