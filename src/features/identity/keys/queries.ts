import { and, desc, eq, inArray, isNull, type SQL } from "drizzle-orm";
import type { PageQuery, Role } from "../../../core/contracts/common.ts";
import type { Database, Statement } from "../../../platform/db/database.ts";
import { olderThanCursor } from "../../../platform/db/paging.ts";
import { users } from "../../../platform/db/schema/accounts.ts";
import { apiKeys } from "../../../platform/db/schema/api-keys.ts";
import { members } from "../../../platform/db/schema/organizations.ts";
import { projects } from "../../../platform/db/schema/projects.ts";
import type { OrganizationScope, Scope } from "../../../platform/scope.ts";

export type KeyRow = typeof apiKeys.$inferSelect;
export type ListedKey = KeyRow & { makerName: string | null; makerRole: Role | null };

export interface PresentedKey {
  key: KeyRow;
  organizationId: string;
  makerRole: Role | null;
}

/** The one query without a scope: it is how a request gets one. */
export function findKeyByHash(db: Database, hash: string): Promise<PresentedKey | undefined> {
  return db
    .select({ key: apiKeys, organizationId: projects.organizationId, makerRole: members.role })
    .from(apiKeys)
    .innerJoin(projects, eq(projects.id, apiKeys.projectId))
    .leftJoin(members, and(eq(members.organizationId, projects.organizationId), eq(members.userId, apiKeys.makerId)))
    .where(and(eq(apiKeys.hash, hash), isNull(projects.deletedAt)))
    .get();
}

export function listKeys(db: Database, scope: Scope, query: PageQuery): Promise<ListedKey[]> {
  return selectKeys(db, scope, olderThanCursor(apiKeys.id, query), query.limit + 1);
}

export async function findKey(db: Database, scope: Scope, id: string): Promise<ListedKey | undefined> {
  return (await selectKeys(db, scope, eq(apiKeys.id, id), 1))[0];
}

export function listOperatorKeys(db: Database, scope: Scope, role: Role): Promise<ListedKey[]> {
  return selectKeys(db, scope, and(isNull(apiKeys.makerId), isNull(apiKeys.revokedAt), eq(apiKeys.role, role)), 100);
}

export function insertKey(db: Database, scope: Scope, key: Omit<typeof apiKeys.$inferInsert, "projectId">): Statement {
  return db.insert(apiKeys).values({ ...key, projectId: scope.projectId });
}

export function updateKey(
  db: Database,
  scope: Scope,
  id: string,
  times: Partial<Pick<KeyRow, "revokedAt" | "lastUsedAt">>,
): Statement {
  return db
    .update(apiKeys)
    .set(times)
    .where(and(eq(apiKeys.projectId, scope.projectId), eq(apiKeys.id, id)));
}

export function revokeKeysOf(db: Database, scope: OrganizationScope, makerId: string): Statement {
  const own = db.select({ id: projects.id }).from(projects).where(eq(projects.organizationId, scope.organizationId));
  return db
    .update(apiKeys)
    .set({ revokedAt: new Date().toISOString() })
    .where(and(inArray(apiKeys.projectId, own), eq(apiKeys.makerId, makerId), isNull(apiKeys.revokedAt)));
}

async function selectKeys(db: Database, scope: Scope, filter: SQL | undefined, limit: number): Promise<ListedKey[]> {
  const rows = await db
    .select({ key: apiKeys, makerName: users.name, makerRole: members.role })
    .from(apiKeys)
    .leftJoin(users, eq(users.id, apiKeys.makerId))
    .leftJoin(members, and(eq(members.organizationId, scope.organizationId), eq(members.userId, apiKeys.makerId)))
    .where(and(eq(apiKeys.projectId, scope.projectId), filter))
    .orderBy(desc(apiKeys.id))
    .limit(limit);
  return rows.map(({ key, ...maker }) => ({ ...key, ...maker }));
}
