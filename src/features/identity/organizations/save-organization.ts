import type { Organization } from "../../../core/contracts/identity.ts";
import { conflict } from "../../../core/errors.ts";
import { LIMITS } from "../../../core/limits.ts";
import { auditEntry } from "../../../platform/audit.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import type { Actor, OrganizationScope } from "../../../platform/scope.ts";
import { requirePerson } from "../roles.ts";
import { countOwned, insertMember, insertOrganization, setOrganizationName } from "./queries.ts";
import { getOrganization } from "./read-organizations.ts";

export async function createOrganization(env: Env, actor: Actor, name: string): Promise<Organization> {
  requirePerson(actor);
  const db = database(env);
  if ((await countOwned(db, actor.id)) >= LIMITS.ownedOrganizations) {
    const message = `One person can own ${LIMITS.ownedOrganizations} organizations. Delete or leave one first.`;
    throw conflict("too_many_organizations", message);
  }
  const scope = { organizationId: newId("org") };
  await db.batch([
    insertOrganization(db, scope, name),
    insertMember(db, scope, actor.id, "owner"),
    auditEntry(db, scope, actor, { action: "organization.created", target: { id: scope.organizationId, name } }),
  ]);
  return getOrganization(env, scope, "owner");
}

export async function renameOrganization(
  env: Env,
  scope: OrganizationScope,
  actor: Actor,
  name: string,
): Promise<Organization> {
  const db = database(env);
  await db.batch([
    setOrganizationName(db, scope, name),
    auditEntry(db, scope, actor, { action: "organization.renamed", target: { id: scope.organizationId, name } }),
  ]);
  return getOrganization(env, scope, actor.role);
}
