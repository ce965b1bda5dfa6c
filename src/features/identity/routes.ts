import manifest from "../../../package.json" with { type: "json" };
import { identityRoutes as routes } from "../../core/contracts/routes/identity.ts";
import { AppError } from "../../core/errors.ts";
import type { Env } from "../../platform/env.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { logError } from "../../platform/log.ts";
import { signInOptions } from "./accounts/settings.ts";
import { pageOfAuditEntries } from "./audit/read-audit-log.ts";
import { invitationEndpoints } from "./invitations/routes.ts";
import { keyEndpoints } from "./keys/routes.ts";
import { operatorEndpoints } from "./operator/routes.ts";
import { organizationEndpoints } from "./organizations/routes.ts";
import { quotasOf } from "./quotas/quotas.ts";

export const identityEndpoints: Endpoint[] = [
  implement(routes.health, ({ env }) => checkHealth(env)),
  implement(routes.signInOptions, ({ env }) => signInOptions(env)),
  implement(routes.getQuotas, async ({ env, scope }) => quotasOf(env, scope).report()),
  implement(routes.organizationAuditLog, ({ env, scope, query }) => pageOfAuditEntries(env, scope, query)),
  implement(routes.projectAuditLog, ({ env, scope, query }) => pageOfAuditEntries(env, scope, query)),
  ...organizationEndpoints,
  ...invitationEndpoints,
  ...keyEndpoints,
  ...operatorEndpoints,
];

async function checkHealth(env: Env): Promise<{ status: "ok"; version: string }> {
  try {
    await env.DB.prepare("SELECT 1 FROM organizations LIMIT 1").run();
  } catch (error) {
    logError("database_unavailable", error);
    throw new AppError("unavailable", "database_unavailable", "The database does not answer, or is not migrated.");
  }
  return { status: "ok", version: manifest.version };
}
