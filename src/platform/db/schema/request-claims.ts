import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Sealed } from "../../secrets/cipher.ts";
import { organizations } from "./organizations.ts";
import { projects } from "./projects.ts";

/** What only one request may do: use an idempotency key, or change a record that it has found unchanged. */
export const requestClaims = sqliteTable(
  "request_claims",
  {
    /** A hash, which covers the tenant. */
    key: text("key").primaryKey(),
    organizationId: text("organization_id").references(() => organizations.id, { onDelete: "cascade" }),
    projectId: text("project_id").references(() => projects.id, { onDelete: "cascade" }),
    /** Encrypted, since a reply may hold a new key. */
    reply: text("reply", { mode: "json" }).$type<Sealed>(),
    expiresAt: integer("expires_at").notNull(),
  },
  (table) => [index("request_claims_by_expiry").on(table.expiresAt)],
);
