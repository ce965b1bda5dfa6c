import type { Page, PageQuery } from "../../../core/contracts/common.ts";
import type { AuditEntry } from "../../../core/contracts/identity.ts";
import { database } from "../../../platform/db/database.ts";
import { toPage } from "../../../platform/db/paging.ts";
import type { Env } from "../../../platform/env.ts";
import type { OrganizationScope, Scope } from "../../../platform/scope.ts";
import { listAuditEntries } from "./queries.ts";

export async function pageOfAuditEntries(
  env: Env,
  scope: Scope | OrganizationScope,
  query: PageQuery,
): Promise<Page<AuditEntry>> {
  return toPage(await listAuditEntries(database(env), scope, query), query, (row) => ({
    id: row.id,
    project_id: row.projectId,
    actor: { type: row.actorType, id: row.actorId, name: row.actorName },
    action: row.action,
    target: { id: row.targetId, name: row.targetName },
    details: row.details,
    created_at: row.createdAt,
  }));
}
