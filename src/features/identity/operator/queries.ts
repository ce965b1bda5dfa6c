import { and, desc, eq, isNotNull, isNull, sql } from "drizzle-orm";
import type { PageQuery } from "../../../core/contracts/common.ts";
import type { Database } from "../../../platform/db/database.ts";
import { olderThanCursor } from "../../../platform/db/paging.ts";
import { members, organizations } from "../../../platform/db/schema/organizations.ts";
import { projects } from "../../../platform/db/schema/projects.ts";
import { newId } from "../../../platform/ids.ts";
import type { Scope } from "../../../platform/scope.ts";
import { FIRST_OWNER_ID, reserveFirstOwner } from "../accounts/queries.ts";

// The operator stands above the tenants, so these queries take no scope.

export function findWorkspace(db: Database, organization: string, project: string): Promise<Scope | undefined> {
  return db
    .select({ organizationId: organizations.id, projectId: projects.id })
    .from(organizations)
    .innerJoin(projects, eq(projects.organizationId, organizations.id))
    .where(and(eq(organizations.workspaceName, organization), eq(projects.workspaceName, project)))
    .get();
}

/** Adds whatever is missing, so that two commands may do it at once. */
export async function insertWorkspace(db: Database, organization: string, project: string): Promise<void> {
  const createdAt = new Date().toISOString();
  const organizationId = sql`(select id from ${organizations} where workspace_name = ${organization})`;
  await db.batch([
    reserveFirstOwner(db),
    db
      .insert(organizations)
      .values({ id: newId("org"), name: organization, workspaceName: organization, createdAt })
      .onConflictDoNothing(),
    db
      .insert(members)
      .values({ id: newId("mem"), organizationId, userId: FIRST_OWNER_ID, role: "owner", createdAt })
      .onConflictDoNothing(),
    db
      .insert(projects)
      .values({ id: newId("prj"), organizationId, name: project, workspaceName: project, createdAt })
      .onConflictDoNothing(),
  ]);
}

export async function isWorkspaceProject(db: Database, projectId: string): Promise<boolean> {
  return (await db.$count(projects, and(eq(projects.id, projectId), isNotNull(projects.workspaceName)))) > 0;
}

export function listAllOrganizations(db: Database, query: PageQuery): Promise<(typeof organizations.$inferSelect)[]> {
  return db
    .select()
    .from(organizations)
    .where(and(isNull(organizations.deletedAt), olderThanCursor(organizations.id, query)))
    .orderBy(desc(organizations.id))
    .limit(query.limit + 1);
}
