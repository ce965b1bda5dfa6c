import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type {
  EventType,
  ScheduleTurn,
  StartFailure,
  TriggerScheme,
  WebhookFormat,
} from "../../../core/contracts/automation.ts";
import type { JsonObject } from "../../../core/json.ts";
import { projectIdColumn } from "./projects.ts";
import { suites } from "./suites.ts";

const sharedColumns = () => ({
  id: text("id").primaryKey(),
  projectId: projectIdColumn(),
  name: text("name").notNull(),
  enabled: integer("enabled", { mode: "boolean" }).notNull(),
  createdAt: text("created_at").notNull(),
});

const runStarterColumns = () => ({
  ...sharedColumns(),
  suiteId: text("suite_id")
    .notNull()
    .references(() => suites.id, { onDelete: "cascade" }),
  labels: text("labels", { mode: "json" }).$type<Record<string, string>>().notNull(),
  lastRunId: text("last_run_id"),
});

export const triggers = sqliteTable(
  "triggers",
  {
    ...runStarterColumns(),
    scheme: text("scheme").$type<TriggerScheme>().notNull(),
    variables: text("variables", { mode: "json" }).$type<string[]>().notNull(),
    lastFiredAt: text("last_fired_at"),
    lastFailure: text("last_failure", { mode: "json" }).$type<StartFailure>(),
  },
  (table) => [index("triggers_by_project").on(table.projectId, table.id), index("triggers_by_suite").on(table.suiteId)],
);

export const schedules = sqliteTable(
  "schedules",
  {
    ...runStarterColumns(),
    cron: text("cron").notNull(),
    timezone: text("timezone").notNull(),
    variables: text("variables", { mode: "json" }).$type<JsonObject>().notNull(),
    nextRunAt: text("next_run_at"),
    lastTurn: text("last_turn", { mode: "json" }).$type<ScheduleTurn>(),
  },
  (table) => [
    index("schedules_by_project").on(table.projectId, table.id),
    index("schedules_by_suite").on(table.suiteId),
  ],
);

export const webhooks = sqliteTable(
  "webhooks",
  {
    ...sharedColumns(),
    /** The whole address is among the secrets. */
    maskedUrl: text("masked_url").notNull(),
    format: text("format").$type<WebhookFormat>().notNull(),
    events: text("events", { mode: "json" }).$type<EventType[]>().notNull(),
    /** Where its maker reached this server, for links: an alarm has no request to learn that from. */
    appOrigin: text("app_origin").notNull(),
  },
  (table) => [index("webhooks_by_project").on(table.projectId, table.id)],
);
