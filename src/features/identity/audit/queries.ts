import { and, desc, eq } from "drizzle-orm";
import type { PageQuery } from "../../../core/contracts/common.ts";
import type { Database } from "../../../platform/db/database.ts";
import { olderThanCursor } from "../../../platform/db/paging.ts";
import { auditEntries } from "../../../platform/db/schema/audit.ts";
import type { OrganizationScope, Scope } from "../../../platform/scope.ts";

export function listAuditEntries(
  db: Database,
  scope: Scope | OrganizationScope,
  query: PageQuery,
): Promise<(typeof auditEntries.$inferSelect)[]> {
  const inProject = "projectId" in scope ? eq(auditEntries.projectId, scope.projectId) : undefined;
  return db
    .select()
    .from(auditEntries)
    .where(
      and(eq(auditEntries.organizationId, scope.organizationId), inProject, olderThanCursor(auditEntries.id, query)),
    )
    .orderBy(desc(auditEntries.id))
    .limit(query.limit + 1);
}
