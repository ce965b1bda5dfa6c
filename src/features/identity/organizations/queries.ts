import { and, asc, desc, eq, isNull, notExists, type SQL, sql } from "drizzle-orm";
import type { PageQuery, Role } from "../../../core/contracts/common.ts";
import type { Member, Organization } from "../../../core/contracts/identity.ts";
import type { Database, Statement } from "../../../platform/db/database.ts";
import { olderThanCursor } from "../../../platform/db/paging.ts";
import { users } from "../../../platform/db/schema/accounts.ts";
import { apiKeys } from "../../../platform/db/schema/api-keys.ts";
import { members, organizations } from "../../../platform/db/schema/organizations.ts";
import { projects } from "../../../platform/db/schema/projects.ts";
import { newId } from "../../../platform/ids.ts";
import type { OrganizationScope } from "../../../platform/scope.ts";

export interface Membership extends OrganizationScope {
  role: Role;
}

export interface ReachableProject {
  id: string;
  name: string;
  organization: Omit<Organization, "role">;
}

const ORGANIZATION_FIELDS = { id: organizations.id, name: organizations.name, created_at: organizations.createdAt };
const PROJECT_FIELDS = { id: projects.id, name: projects.name, organization: ORGANIZATION_FIELDS };

/** How a person's request gets its scope: by the project in its path, or else the organization. */
export function findMembership(
  db: Database,
  userId: string,
  tenant: { project?: string; organization?: string },
): Promise<Membership | undefined> {
  const ofProject = db
    .select({ id: projects.organizationId })
    .from(projects)
    .where(and(eq(projects.id, tenant.project ?? ""), isNull(projects.deletedAt)));
  return db
    .select({ organizationId: members.organizationId, role: members.role })
    .from(members)
    .innerJoin(organizations, eq(organizations.id, members.organizationId))
    .where(and(joinedBy(userId), eq(organizations.id, tenant.project ? ofProject : (tenant.organization ?? ""))))
    .get();
}

export function listOrganizationsOf(db: Database, userId: string, query: PageQuery): Promise<Organization[]> {
  return db
    .select({ ...ORGANIZATION_FIELDS, role: members.role })
    .from(members)
    .innerJoin(organizations, eq(organizations.id, members.organizationId))
    .where(and(joinedBy(userId), olderThanCursor(organizations.id, query)))
    .orderBy(desc(organizations.id))
    .limit(query.limit + 1);
}

export function listProjectsOf(db: Database, userId: string): Promise<ReachableProject[]> {
  return db
    .select(PROJECT_FIELDS)
    .from(members)
    .innerJoin(organizations, eq(organizations.id, members.organizationId))
    .innerJoin(projects, eq(projects.organizationId, organizations.id))
    .where(and(joinedBy(userId), isNull(projects.deletedAt)))
    .orderBy(asc(projects.id));
}

export function findProjectOfKey(db: Database, keyId: string): Promise<ReachableProject | undefined> {
  return db
    .select(PROJECT_FIELDS)
    .from(apiKeys)
    .innerJoin(projects, eq(projects.id, apiKeys.projectId))
    .innerJoin(organizations, eq(organizations.id, projects.organizationId))
    .where(eq(apiKeys.id, keyId))
    .get();
}

export async function countOwned(db: Database, userId: string): Promise<number> {
  return db.$count(members, and(eq(members.userId, userId), eq(members.role, "owner")));
}

export function findOrganization(
  db: Database,
  scope: OrganizationScope,
): Promise<Omit<Organization, "role"> | undefined> {
  return db
    .select(ORGANIZATION_FIELDS)
    .from(organizations)
    .where(and(eq(organizations.id, scope.organizationId), isNull(organizations.deletedAt)))
    .get();
}

export function insertOrganization(db: Database, scope: OrganizationScope, name: string): Statement {
  return db.insert(organizations).values({ id: scope.organizationId, name, createdAt: new Date().toISOString() });
}

export function setOrganizationName(db: Database, scope: OrganizationScope, name: string): Statement {
  return db.update(organizations).set({ name }).where(eq(organizations.id, scope.organizationId));
}

export function listMembers(db: Database, scope: OrganizationScope, query: PageQuery): Promise<Member[]> {
  return selectMembers(db, scope, olderThanCursor(members.id, query), query.limit + 1);
}

export async function findMember(
  db: Database,
  scope: OrganizationScope,
  by: { id: string } | { userId: string } | { email: string },
): Promise<Member | undefined> {
  const filter =
    "id" in by ? eq(members.id, by.id) : "userId" in by ? eq(users.id, by.userId) : eq(users.email, by.email);
  return (await selectMembers(db, scope, filter, 1))[0];
}

export function insertMember(
  db: Database,
  { organizationId }: OrganizationScope,
  userId: string,
  role: Role,
): Statement {
  const createdAt = new Date().toISOString();
  return db.insert(members).values({ id: newId("mem"), organizationId, userId, role, createdAt });
}

export function setMemberRole(db: Database, scope: OrganizationScope, id: string, role: Role): Statement {
  return db
    .update(members)
    .set({ role })
    .where(and(within(scope), eq(members.id, id)));
}

export function deleteMember(db: Database, scope: OrganizationScope, id: string): Statement {
  return db.delete(members).where(and(within(scope), eq(members.id, id)));
}

/** Breaks a NOT NULL constraint if no owner is left, which is how a D1 batch is rolled back on a condition. */
export function failWithoutOwner(db: Database, scope: OrganizationScope): Statement {
  const owners = db
    .select({ id: members.id })
    .from(members)
    .where(and(within(scope), eq(members.role, "owner")));
  return db
    .update(organizations)
    .set({ name: sql`null` })
    .where(and(eq(organizations.id, scope.organizationId), notExists(owners)));
}

function selectMembers(
  db: Database,
  scope: OrganizationScope,
  filter: SQL | undefined,
  limit: number,
): Promise<Member[]> {
  const user = { id: users.id, name: users.name, email: users.email };
  return db
    .select({ id: members.id, user, role: members.role, created_at: members.createdAt })
    .from(members)
    .innerJoin(users, eq(users.id, members.userId))
    .where(and(within(scope), filter))
    .orderBy(desc(members.id))
    .limit(limit);
}

function joinedBy(userId: string): SQL | undefined {
  return and(eq(members.userId, userId), isNull(organizations.deletedAt));
}

function within(scope: OrganizationScope): SQL {
  return eq(members.organizationId, scope.organizationId);
}
