import type { Page, PageQuery } from "../../../core/contracts/common.ts";
import type { ApiKey } from "../../../core/contracts/identity.ts";
import { notFound } from "../../../core/errors.ts";
import { database } from "../../../platform/db/database.ts";
import { toPage } from "../../../platform/db/paging.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { presentRole } from "./present-role.ts";
import { findKey, type ListedKey, listKeys } from "./queries.ts";

export async function getKey(env: Env, scope: Scope, id: string): Promise<ApiKey> {
  const row = await findKey(database(env), scope, id);
  if (!row) throw notFound("API key");
  return present(row);
}

export async function pageOfKeys(env: Env, scope: Scope, query: PageQuery): Promise<Page<ApiKey>> {
  return toPage(await listKeys(database(env), scope, query), query, present);
}

function present(row: ListedKey): ApiKey {
  return {
    id: row.id,
    name: row.name,
    role: row.role === "ingest" ? row.role : (presentRole(row.role, row.makerRole) as ApiKey["role"]),
    hint: row.hint,
    created_by: row.makerName,
    created_at: row.createdAt,
    expires_at: row.expiresAt,
    revoked_at: row.revokedAt,
    last_used_at: row.lastUsedAt,
  };
}
