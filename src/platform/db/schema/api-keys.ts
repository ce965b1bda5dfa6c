import { index, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { KEY_ROLES } from "../../../core/contracts/roles.ts";
import { users } from "./accounts.ts";
import { projectIdColumn } from "./projects.ts";

export const apiKeys = sqliteTable(
  "api_keys",
  {
    id: text("id").primaryKey(),
    projectId: projectIdColumn(),
    name: text("name").notNull(),
    role: text("role", { enum: KEY_ROLES }).notNull(),
    hash: text("hash").notNull().unique(),
    /** The key's last characters, to tell keys apart. */
    hint: text("hint").notNull(),
    /** The person whose present role caps the key's; `null` for the operator. */
    makerId: text("maker_id").references(() => users.id),
    createdAt: text("created_at").notNull(),
    expiresAt: text("expires_at"),
    revokedAt: text("revoked_at"),
    lastUsedAt: text("last_used_at"),
  },
  (table) => [index("api_keys_by_project").on(table.projectId, table.id)],
);
