import { primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { projectIdColumn } from "./projects.ts";

export const secrets = sqliteTable(
  "secrets",
  {
    projectId: projectIdColumn(),
    /** The id of the connector, judge, suite, trigger or webhook that it belongs to. */
    owner: text("owner").notNull(),
    name: text("name").notNull(),
    /** A fingerprint of the master key that sealed it. */
    keyId: text("key_id").notNull(),
    /** Nonce and AES-GCM ciphertext, in base64. */
    sealed: text("sealed").notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.owner, table.name] })],
);
