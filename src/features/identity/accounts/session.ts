import type { Auth } from "better-auth";
import { AUTH_PREFIX } from "../../../core/contracts/route.ts";
import { AppError, conflict, invalid } from "../../../core/errors.ts";
import type { Env } from "../../../platform/env.ts";
import { assertSameOrigin, publicOrigin } from "../../../platform/http/origin.ts";
import { identityProviders } from "./settings.ts";

export interface Person {
  id: string;
  name: string;
  email: string;
}

/** Better Auth's refusals, in our words. */
const REFUSALS: Record<string, () => AppError> = {
  INVALID_EMAIL_OR_PASSWORD: () =>
    new AppError("unauthenticated", "invalid_credentials", "The email address or the password is wrong."),
  INVALID_PASSWORD: () => invalid("wrong_password", "The current password is wrong."),
  USER_ALREADY_EXISTS_USE_ANOTHER_EMAIL: emailTaken,
  INVALID_TOKEN: linkExpired,
  UNAUTHORIZED: () => new AppError("unauthenticated", "unauthenticated", "Sign in first."),
  PROVIDER_NOT_FOUND: () =>
    new AppError(
      "unavailable",
      "provider_unavailable",
      "The provider's OpenID configuration could not be read. Check its issuer address, and that this server may call it.",
    ),
};

let cached: { origin: string; auth: Auth } | undefined;

/**
 * Loaded on first use, so that a command with an API key never pays for it. Providers are discovered over the
 * network, and one request cannot wait on another's I/O, so an instance that has them is not shared.
 */
export async function authFor(env: Env, request: Request, { withProviders = false } = {}): Promise<Auth> {
  const { createAuth } = await import("./better-auth.ts");
  const origin = publicOrigin(env, request);
  if (withProviders) return createAuth(env, origin, identityProviders(env));
  if (cached?.origin !== origin) cached = { origin, auth: createAuth(env, origin, []) };
  return cached.auth;
}

export async function signedInPerson(env: Env, request: Request): Promise<Person | null> {
  if (!request.headers.has("cookie")) return null;
  const auth = await authFor(env, request);
  // Only `/get-session` renews a session, since only its reply carries the renewed cookie.
  const session = await auth.api.getSession({ headers: request.headers, query: { disableRefresh: true } });
  if (session) assertSameOrigin(env, request);
  return session?.user ?? null;
}

/** Hands Better Auth a body that we have validated, with the browser's cookies. Its reply sets the new ones. */
export async function callAuth(env: Env, request: Request, path: string, body: object): Promise<Response> {
  const auth = await authFor(env, request, { withProviders: "provider" in body });
  const headers = { "content-type": "application/json", cookie: request.headers.get("cookie") ?? "" };
  const url = publicOrigin(env, request) + AUTH_PREFIX + path;
  const reply = await auth.handler(new Request(url, { method: "POST", headers, body: JSON.stringify(body) }));
  if (reply.ok) return reply;
  if (reply.status >= 500) throw new Error(`Better Auth answered ${path} with ${reply.status}.`);
  const { code, message } = await reply.json<{ code: string; message: string }>();
  throw REFUSALS[code]?.() ?? invalid(code.toLowerCase(), message);
}

export function emailTaken(): AppError {
  return conflict("email_taken", "An account with this email address exists. Sign in instead.");
}

export function linkExpired(): AppError {
  return invalid("link_expired", "This link was already used, or has expired. Get a new one.");
}
