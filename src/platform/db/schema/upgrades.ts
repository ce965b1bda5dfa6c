import { primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { projectIdColumn } from "./projects.ts";

/** Records from an older release that need more than SQL can do. A migration lists them, and the Worker works them off. */
export const pendingUpgrades = sqliteTable(
  "pending_upgrades",
  {
    projectId: projectIdColumn(),
    /** `runs` stands for all of the project's, and has its id. */
    kind: text("kind").$type<"connector" | "judge" | "suite" | "runs">().notNull(),
    id: text("id").notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.kind, table.id] })],
);
