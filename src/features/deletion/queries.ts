import { and, eq, isNull, type SQL } from "drizzle-orm";
import type { Database, Statement } from "../../platform/db/database.ts";
import { organizations } from "../../platform/db/schema/organizations.ts";
import { projects } from "../../platform/db/schema/projects.ts";
import type { OrganizationScope, Scope } from "../../platform/scope.ts";

/** Also frees the name that the operator finds it by. */
function hidden(): { deletedAt: string; workspaceName: null } {
  return { deletedAt: new Date().toISOString(), workspaceName: null };
}

/** One project, or all of an organization's. */
export function hideProjects(db: Database, scope: Scope | OrganizationScope): Statement {
  return db.update(projects).set(hidden()).where(projectsIn(scope));
}

export function hideOrganization(db: Database, scope: OrganizationScope): Statement {
  return db.update(organizations).set(hidden()).where(eq(organizations.id, scope.organizationId));
}

export function findLiveProject(db: Database, scope: Scope): Promise<{ retentionDays: number | null } | undefined> {
  return db
    .select({ retentionDays: projects.retentionDays })
    .from(projects)
    .where(and(projectsIn(scope), isNull(projects.deletedAt)))
    .get();
}

export async function isOrganizationLive(db: Database, { organizationId }: OrganizationScope): Promise<boolean> {
  return (
    (await db.$count(organizations, and(eq(organizations.id, organizationId), isNull(organizations.deletedAt)))) > 0
  );
}

export function listProjectScopes(db: Database, scope: OrganizationScope): Promise<Scope[]> {
  const fields = { organizationId: projects.organizationId, projectId: projects.id };
  return db.select(fields).from(projects).where(projectsIn(scope));
}

/** Every other row of the project goes with it, by cascade. */
export async function deleteProjectRow(db: Database, scope: Scope): Promise<void> {
  await db.delete(projects).where(projectsIn(scope));
}

export async function deleteOrganizationRow(db: Database, scope: OrganizationScope): Promise<void> {
  await db.delete(organizations).where(eq(organizations.id, scope.organizationId));
}

function projectsIn(scope: Scope | OrganizationScope): SQL | undefined {
  const only = "projectId" in scope ? eq(projects.id, scope.projectId) : undefined;
  return and(eq(projects.organizationId, scope.organizationId), only);
}
