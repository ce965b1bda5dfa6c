import { and, desc, eq, gt, isNull, lte, notInArray, or, type SQL } from "drizzle-orm";
import { hasRole, type PageQuery, ROLES, type Role } from "../../../core/contracts/common.ts";
import type { Database, Statement } from "../../../platform/db/database.ts";
import { olderThanCursor } from "../../../platform/db/paging.ts";
import { invitations, organizations } from "../../../platform/db/schema/organizations.ts";
import type { OrganizationScope } from "../../../platform/scope.ts";

export type InvitationRow = typeof invitations.$inferSelect;
export type OpenInvitation = InvitationRow & { organizationName: string };

/** Takes no scope: the token is how a newcomer gets one. */
export async function findOpenInvitation(
  db: Database,
  by: { tokenHash: string } | { email: string },
): Promise<OpenInvitation | undefined> {
  const filter = "email" in by ? eq(invitations.email, by.email) : eq(invitations.tokenHash, by.tokenHash);
  const found = await db
    .select({ invitation: invitations, organizationName: organizations.name })
    .from(invitations)
    .innerJoin(organizations, eq(organizations.id, invitations.organizationId))
    .where(and(filter, isOpen(), isNull(organizations.deletedAt)))
    .get();
  return found && { ...found.invitation, organizationName: found.organizationName };
}

export function listInvitations(db: Database, scope: OrganizationScope, query: PageQuery): Promise<InvitationRow[]> {
  return db
    .select()
    .from(invitations)
    .where(and(within(scope), isOpen(), olderThanCursor(invitations.id, query)))
    .orderBy(desc(invitations.id))
    .limit(query.limit + 1);
}

export function findInvitation(db: Database, scope: OrganizationScope, id: string): Promise<InvitationRow | undefined> {
  return db
    .select()
    .from(invitations)
    .where(and(within(scope), eq(invitations.id, id)))
    .get();
}

export function insertInvitation(db: Database, row: InvitationRow): Statement {
  return db.insert(invitations).values(row);
}

/** Expired invitations go with them. */
export function deleteInvitationsTo(db: Database, scope: OrganizationScope, email: string): Statement {
  const expired = lte(invitations.expiresAt, new Date().toISOString());
  return db.delete(invitations).where(and(within(scope), or(eq(invitations.email, email), expired)));
}

/** Those that the inviter could not make with their new role. */
export function withdrawInvitationsAbove(
  db: Database,
  scope: OrganizationScope,
  inviterId: string,
  held: Role,
): Statement {
  const allowed = ROLES.filter((role) => hasRole(held, "admin") && hasRole(held, role));
  return db
    .delete(invitations)
    .where(and(within(scope), eq(invitations.inviterId, inviterId), notInArray(invitations.role, allowed)));
}

function isOpen(): SQL {
  return gt(invitations.expiresAt, new Date().toISOString());
}

function within(scope: OrganizationScope): SQL {
  return eq(invitations.organizationId, scope.organizationId);
}
