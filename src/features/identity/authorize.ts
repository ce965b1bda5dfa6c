import { AppError, notFound } from "../../core/errors.ts";
import type { Authorize } from "../../platform/http/endpoint.ts";
import { verifyKey } from "./keys/verify-key.ts";
import { requirePerson, requireRole } from "./roles.ts";
import { isSameToken } from "./tokens.ts";

export const authorize: Authorize = async (env, request, access, params) => {
  if (access === "public") return { actor: null, scope: null };
  const token = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  if (!token) throw new AppError("unauthenticated", "unauthenticated", "Sign in, or send an API key.");
  if (access === "operator" && isSameToken(token, env.OPERATOR_TOKEN)) {
    return { actor: { type: "operator", id: "operator", name: "Operator", role: "owner" }, scope: null };
  }
  const grant = await verifyKey(env, token);
  if (access === "authenticated") return grant;
  if (access === "operator" || params.project !== grant.scope.projectId) throw notFound("project");
  if (params.organization) requirePerson(grant.actor);
  requireRole(grant.actor, access, "This");
  return grant;
};
