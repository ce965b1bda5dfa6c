import type { Role } from "../../../core/contracts/common.ts";
import type { Workspace, WorkspaceRequest } from "../../../core/contracts/operator.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import { deriveKey, masterKeys } from "../../../platform/secrets/index.ts";
import { hashToken } from "../../../platform/secrets/tokens.ts";
import { KEY_PREFIX, storeKey } from "../keys/create-key.ts";
import { listOperatorKeys } from "../keys/queries.ts";
import { findWorkspace, insertWorkspace } from "./queries.ts";

export async function openWorkspace(env: Env, actor: Actor, request: WorkspaceRequest): Promise<Workspace> {
  const db = database(env);
  let scope = await findWorkspace(db, request.organization, request.project);
  while (!scope) {
    await insertWorkspace(db, request.organization, request.project);
    scope = await findWorkspace(db, request.organization, request.project);
  }
  const key = await workspaceKey(env, scope, actor, request.role);
  return { organization_id: scope.organizationId, project_id: scope.projectId, key };
}

/** Derived from the master key, so that every command gets the same key although only its hash is stored. */
async function workspaceKey(env: Env, scope: Scope, actor: Actor, role: Role): Promise<string> {
  const keyOf = (id: string): string =>
    KEY_PREFIX + deriveKey(masterKeys(env)[0], `api key ${id}`).toString("base64url");
  const existing = (await listOperatorKeys(database(env), scope, role)).find(
    (row) => row.hash === hashToken(keyOf(row.id)),
  );
  if (existing) return keyOf(existing.id);
  const id = newId("key");
  await storeKey(env, scope, actor, { id, name: "Command line", role, makerId: null, expiresAt: null }, keyOf(id));
  return keyOf(id);
}
