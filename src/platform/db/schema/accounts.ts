import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

// Better Auth reads and writes the first four tables, and decides their fields.

const instant = (name: string) => integer(name, { mode: "timestamp_ms" });
const timestamps = () => ({ createdAt: instant("created_at").notNull(), updatedAt: instant("updated_at").notNull() });
const userIdColumn = () =>
  text("user_id")
    .notNull()
    .references(() => users.id, { onDelete: "cascade" });

export const users = sqliteTable("users", {
  id: text("id").primaryKey(),
  name: text("name").notNull(),
  email: text("email").notNull().unique(),
  emailVerified: integer("email_verified", { mode: "boolean" }).notNull().default(false),
  image: text("image"),
  ...timestamps(),
});

export const sessions = sqliteTable(
  "sessions",
  {
    id: text("id").primaryKey(),
    userId: userIdColumn(),
    /** Of no use without the signature that only the cookie carries. */
    token: text("token").notNull().unique(),
    expiresAt: instant("expires_at").notNull(),
    ipAddress: text("ip_address"),
    userAgent: text("user_agent"),
    ...timestamps(),
  },
  (table) => [index("sessions_by_user").on(table.userId)],
);

/** A way for a user to sign in: a password, or an identity at a provider. */
export const accounts = sqliteTable(
  "accounts",
  {
    id: text("id").primaryKey(),
    userId: userIdColumn(),
    accountId: text("account_id").notNull(),
    providerId: text("provider_id").notNull(),
    password: text("password"),
    accessToken: text("access_token"),
    refreshToken: text("refresh_token"),
    idToken: text("id_token"),
    accessTokenExpiresAt: instant("access_token_expires_at"),
    refreshTokenExpiresAt: instant("refresh_token_expires_at"),
    scope: text("scope"),
    ...timestamps(),
  },
  (table) => [
    index("accounts_by_user").on(table.userId),
    index("accounts_by_provider").on(table.providerId, table.accountId),
  ],
);

export const verifications = sqliteTable(
  "verifications",
  {
    id: text("id").primaryKey(),
    identifier: text("identifier").notNull(),
    value: text("value").notNull(),
    expiresAt: instant("expires_at").notNull(),
    ...timestamps(),
  },
  (table) => [index("verifications_by_identifier").on(table.identifier)],
);

/** One-time links that the operator hands to the server's first owner. */
export const ownerLinks = sqliteTable("owner_links", {
  tokenHash: text("token_hash").primaryKey(),
  purpose: text("purpose", { enum: ["setup", "sign_in"] }).notNull(),
  expiresAt: text("expires_at").notNull(),
});

/** Counts of recent tries to sign in, sign up or reset a password. */
export const attempts = sqliteTable(
  "attempts",
  { key: text("key").primaryKey(), count: integer("count").notNull(), resetsAt: integer("resets_at").notNull() },
  (table) => [index("attempts_by_reset").on(table.resetsAt)],
);
