import { and, desc, eq, isNull, type SQL } from "drizzle-orm";
import type { PageQuery } from "../../core/contracts/common.ts";
import type { PriceTable } from "../../core/contracts/project.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { olderThanCursor } from "../../platform/db/paging.ts";
import { priceTables, projects } from "../../platform/db/schema/projects.ts";
import type { OrganizationScope, Scope } from "../../platform/scope.ts";

export type ProjectRow = typeof projects.$inferSelect;
type ProjectSettings = Partial<Pick<ProjectRow, "name" | "retentionDays">>;

export function listProjects(db: Database, scope: OrganizationScope, query: PageQuery): Promise<ProjectRow[]> {
  return db
    .select()
    .from(projects)
    .where(and(within(scope), olderThanCursor(projects.id, query)))
    .orderBy(desc(projects.id))
    .limit(query.limit + 1);
}

export async function countProjects(db: Database, scope: OrganizationScope): Promise<number> {
  return db.$count(projects, within(scope));
}

export function findProject(db: Database, scope: Scope): Promise<ProjectRow | undefined> {
  return db
    .select()
    .from(projects)
    .where(and(within(scope), eq(projects.id, scope.projectId)))
    .get();
}

export function insertProject(db: Database, scope: Scope, settings: ProjectSettings & { name: string }): Statement {
  const { projectId: id, organizationId } = scope;
  return db.insert(projects).values({ ...settings, id, organizationId, createdAt: new Date().toISOString() });
}

export function setProjectSettings(db: Database, scope: Scope, settings: ProjectSettings): Statement {
  return db.update(projects).set(settings).where(eq(projects.id, scope.projectId));
}

export async function findPrices(db: Database, scope: Scope): Promise<PriceTable | undefined> {
  return (await db.select().from(priceTables).where(eq(priceTables.projectId, scope.projectId)).get())?.prices;
}

export function upsertPrices(db: Database, scope: Scope, prices: PriceTable): Statement {
  return db
    .insert(priceTables)
    .values({ projectId: scope.projectId, prices })
    .onConflictDoUpdate({ target: priceTables.projectId, set: { prices } });
}

function within(scope: OrganizationScope): SQL | undefined {
  return and(eq(projects.organizationId, scope.organizationId), isNull(projects.deletedAt));
}
