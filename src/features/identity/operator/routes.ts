import { operatorRoutes as routes } from "../../../core/contracts/routes/operator.ts";
import { notFound } from "../../../core/errors.ts";
import { auditEntry } from "../../../platform/audit.ts";
import { database } from "../../../platform/db/database.ts";
import { toPage } from "../../../platform/db/paging.ts";
import type { Env } from "../../../platform/env.ts";
import { type Endpoint, implement } from "../../../platform/http/endpoint.ts";
import type { OrganizationScope } from "../../../platform/scope.ts";
import { resealSecrets } from "../../../platform/secrets/index.ts";
import { createSetupLink, createSignInLink } from "../accounts/first-owner.ts";
import { createResetLink } from "../accounts/password-reset.ts";
import { findOrganization } from "../organizations/queries.ts";
import { quotasOf } from "../quotas/quotas.ts";
import { openWorkspace } from "./open-workspace.ts";
import { listAllOrganizations } from "./queries.ts";

export const operatorEndpoints: Endpoint[] = [
  implement(routes.openWorkspace, ({ env, actor, body }) => openWorkspace(env, actor, body)),
  implement(routes.createSetupLink, ({ env, request }) => createSetupLink(env, request)),
  implement(routes.createSignInLink, ({ env, request, body }) => createSignInLink(env, request, body.project)),
  implement(routes.createPasswordReset, async ({ env, request, body }) => {
    const link = await createResetLink(env, request, body.email);
    if (!link) throw notFound("account");
    return link;
  }),
  implement(routes.listOrganizations, async ({ env, query }) => {
    const rows = await listAllOrganizations(database(env), query);
    return toPage(rows, query, ({ id, name, createdAt }) => ({ id, name, created_at: createdAt }));
  }),
  implement(routes.getQuotas, async ({ env, params }) =>
    quotasOf(env, await existing(env, params.organization)).report(),
  ),
  implement(routes.setQuotas, async ({ env, actor, params, body }) => {
    const scope = await existing(env, params.organization);
    const db = database(env);
    const target = { id: scope.organizationId };
    await db.batch([auditEntry(db, scope, actor, { action: "quotas.updated", target, details: body })]);
    return quotasOf(env, scope).setLimits(body);
  }),
  implement(routes.rotateMasterKey, ({ env }) => resealSecrets(env)),
];

async function existing(env: Env, organizationId: string): Promise<OrganizationScope> {
  if (!(await findOrganization(database(env), { organizationId }))) throw notFound("organization");
  return { organizationId };
}
