import { integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { JudgeSettings, JudgeTest } from "../../../core/contracts/judge.ts";
import { projectIdColumn } from "./projects.ts";

export const judges = sqliteTable(
  "judges",
  {
    id: text("id").primaryKey(),
    projectId: projectIdColumn(),
    name: text("name").notNull(),
    settings: text("settings", { mode: "json" }).$type<JudgeSettings>().notNull(),
    hasKey: integer("has_key", { mode: "boolean" }).notNull(),
    lastTest: text("last_test", { mode: "json" }).$type<JudgeTest>(),
    createdAt: text("created_at").notNull(),
    updatedAt: text("updated_at").notNull(),
  },
  (table) => [uniqueIndex("judges_by_name").on(table.projectId, table.name)],
);
