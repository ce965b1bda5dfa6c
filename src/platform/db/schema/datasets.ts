import { integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Contents, StoredChunk } from "../../../core/contracts/dataset.ts";
import { projectIdColumn } from "./projects.ts";

export const datasets = sqliteTable(
  "datasets",
  {
    id: text("id").primaryKey(),
    projectId: projectIdColumn(),
    name: text("name").notNull(),
    description: text("description").notNull(),
    /** The newest version and its contents, so that a list needs no join. */
    version: integer("version").notNull(),
    contents: text("contents", { mode: "json" }).$type<Contents>().notNull(),
    storedBytes: integer("stored_bytes").notNull(),
    createdAt: text("created_at").notNull(),
    updatedAt: text("updated_at").notNull(),
  },
  (table) => [uniqueIndex("datasets_by_name").on(table.projectId, table.name)],
);

export const datasetVersions = sqliteTable(
  "dataset_versions",
  {
    id: text("id").primaryKey(),
    projectId: projectIdColumn(),
    datasetId: text("dataset_id")
      .notNull()
      .references(() => datasets.id, { onDelete: "cascade" }),
    version: integer("version").notNull(),
    contents: text("contents", { mode: "json" }).$type<Contents>().notNull(),
    chunks: text("chunks", { mode: "json" }).$type<StoredChunk[]>().notNull(),
    note: text("note").notNull(),
    createdBy: text("created_by").notNull(),
    createdAt: text("created_at").notNull(),
  },
  (table) => [uniqueIndex("dataset_versions_by_number").on(table.datasetId, table.version)],
);
