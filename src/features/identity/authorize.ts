import type { Role } from "../../core/contracts/common.ts";
import { AppError, notFound } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Authorize, Grant } from "../../platform/http/endpoint.ts";
import type { Actor } from "../../platform/scope.ts";
import { isSameToken } from "../../platform/secrets/tokens.ts";
import { type Person, signedInPerson } from "./accounts/session.ts";
import { clientAddress } from "./client-address.ts";
import { type VerifiedKey, verifyKey } from "./keys/verify-key.ts";
import { findMembership } from "./organizations/queries.ts";
import { admitRequest } from "./quotas/quotas.ts";
import { requirePerson, requireRole } from "./roles.ts";

type Params = Record<string, string>;

const OPERATOR: Actor = { type: "operator", id: "operator", name: "Operator", role: "owner" };

/** The one place that enforces what routes declare. Outside the caller's tenant the answer is 404, whatever the role. */
export const authorize: Authorize = async (env, request, access, params) => {
  if (access === "public") {
    if (request.method !== "GET") await admitRequest(env, null, clientAddress(request));
    return { actor: null, scope: null };
  }
  const token = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  if (access === "operator" && token && isSameToken(token, env.OPERATOR_TOKEN)) return { actor: OPERATOR, scope: null };
  if (access === "ingest") return grantIngest(env, token);
  const caller = token ? await verifyKey(env, token) : await signedInPerson(env, request);
  if (!caller) {
    throw new AppError(
      "unauthenticated",
      "unauthenticated",
      'Sign in, or send "Authorization: Bearer" with an API key.',
    );
  }
  if (access === "operator") throw notFound("route");
  const needed = access === "authenticated" ? null : access;
  return "actor" in caller ? grantToKey(env, caller, needed, params) : grantToPerson(env, caller, needed, params);
};

async function grantIngest(env: Env, token: string | undefined): Promise<Grant> {
  if (!token) {
    const fix = 'Set OTEL_EXPORTER_OTLP_HEADERS="Authorization=Bearer%20KEY".';
    throw new AppError("unauthenticated", "unauthenticated", `Traces are sent with an API key. ${fix}`);
  }
  const { actor, scope } = await verifyKey(env, token);
  await admitRequest(env, scope, actor.id);
  requireRole(actor, "member", "Sending traces");
  return { actor, scope };
}

async function grantToKey(
  env: Env,
  { onlySends, ...key }: VerifiedKey,
  needed: Role | null,
  params: Params,
): Promise<Grant> {
  await admitRequest(env, key.scope, key.actor.id);
  if (onlySends) throw new AppError("forbidden", "forbidden", "This API key only sends traces. Use one with a role.");
  if (!needed) return key;
  if (params.organization === key.scope.organizationId) requirePerson(key.actor);
  if (params.project !== key.scope.projectId) throw noSuchTenant(params);
  requireRole(key.actor, needed, "This");
  return key;
}

async function grantToPerson(env: Env, person: Person, needed: Role | null, params: Params): Promise<Grant> {
  const membership = needed ? await findMembership(database(env), person.id, params) : undefined;
  await admitRequest(env, membership ?? null, person.id);
  const actor: Actor = { type: "user", id: person.id, name: person.name, role: membership?.role ?? "viewer" };
  if (!needed) return { actor, scope: null };
  if (!membership) throw noSuchTenant(params);
  requireRole(actor, needed, "This");
  const { organizationId } = membership;
  return { actor, scope: params.project ? { organizationId, projectId: params.project } : { organizationId } };
}

function noSuchTenant(params: Params): AppError {
  return notFound(params.project ? "project" : "organization");
}
