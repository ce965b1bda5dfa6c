import { index, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { ROLES } from "../../../core/contracts/common.ts";
import { users } from "./accounts.ts";

export const organizations = sqliteTable("organizations", {
  id: text("id").primaryKey(),
  name: text("name").notNull(),
  /** The name that the operator finds it by. A tenant cannot set it, and so cannot catch the operator's runs. */
  workspaceName: text("workspace_name").unique(),
  createdAt: text("created_at").notNull(),
  /** Set while its data is being removed; from then on nobody reaches it. */
  deletedAt: text("deleted_at"),
});

export const organizationIdColumn = () =>
  text("organization_id")
    .notNull()
    .references(() => organizations.id, { onDelete: "cascade" });

export const members = sqliteTable(
  "members",
  {
    id: text("id").primaryKey(),
    organizationId: organizationIdColumn(),
    userId: text("user_id")
      .notNull()
      .references(() => users.id),
    role: text("role", { enum: ROLES }).notNull(),
    createdAt: text("created_at").notNull(),
  },
  (table) => [
    uniqueIndex("members_by_organization").on(table.organizationId, table.userId),
    index("members_by_user").on(table.userId),
  ],
);

export const invitations = sqliteTable(
  "invitations",
  {
    id: text("id").primaryKey(),
    organizationId: organizationIdColumn(),
    /** Leaving the organization withdraws one's invitations. */
    inviterId: text("inviter_id")
      .notNull()
      .references(() => members.id, { onDelete: "cascade" }),
    email: text("email").notNull(),
    role: text("role", { enum: ROLES }).notNull(),
    tokenHash: text("token_hash").notNull().unique(),
    createdAt: text("created_at").notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => [
    index("invitations_by_organization").on(table.organizationId),
    index("invitations_by_email").on(table.email),
  ],
);
