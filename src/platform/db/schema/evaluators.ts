import { integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { EvaluatorDefinition, Scale } from "../../../core/contracts/evaluator.ts";
import { projectIdColumn } from "./projects.ts";

export const evaluators = sqliteTable(
  "evaluators",
  {
    projectId: projectIdColumn(),
    /** Chosen by the user, so unique only within the project. */
    id: text("id").notNull(),
    name: text("name").notNull(),
    version: integer("version").notNull(),
    definition: text("definition", { mode: "json" }).$type<EvaluatorDefinition>().notNull(),
    /** As it was shown on saving. It is never worked out again. */
    scale: text("scale", { mode: "json" }).$type<Scale>(),
    threshold: real("threshold").notNull(),
    warnings: text("warnings", { mode: "json" }).$type<string[]>().notNull(),
    /** Of a g_eval without steps of its own: its row of `drafted_steps`, if there is one yet. */
    stepsKey: text("steps_key"),
    createdAt: text("created_at").notNull(),
    updatedAt: text("updated_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.id] })],
);

export const evaluatorVersions = sqliteTable(
  "evaluator_versions",
  {
    projectId: projectIdColumn(),
    evaluatorId: text("evaluator_id").notNull(),
    version: integer("version").notNull(),
    definition: text("definition", { mode: "json" }).$type<EvaluatorDefinition>().notNull(),
    createdBy: text("created_by").notNull(),
    createdAt: text("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.evaluatorId, table.version] })],
);

/** Keyed by a hash of the criteria, so that evaluators defined in a suite keep their steps too. */
export const draftedSteps = sqliteTable(
  "drafted_steps",
  {
    projectId: projectIdColumn(),
    key: text("key").notNull(),
    steps: text("steps", { mode: "json" }).$type<string[]>().notNull(),
    createdAt: text("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.key] })],
);
