import type { OAuthSettings } from "../../../core/contracts/connector.ts";
import { isJsonObject, type JsonObject } from "../../../core/json.ts";
import { percentEncoded } from "../../../core/request/template.ts";
import { classifyStatus, type Fault } from "../../../core/response/classify-status.ts";
import { excerpt } from "../../../core/response/reading.ts";
import type { Env } from "../../../platform/env.ts";
import { guardedFetch, type OutboundRoute } from "../../../platform/outbound/index.ts";
import { transfer } from "../../../platform/outbound/transport.ts";
import { type Asked, grantOf } from "../grants/grant.ts";
import { sharedGrant } from "../grants/shared-grant.ts";
import { Masks } from "./masks.ts";

type Token = Asked<string, Fault>;

/** `refused` is the id of a token that the endpoint has just answered with 401. */
export type TokenSource = (refused?: string) => Promise<Token>;

const TOKEN_TIMEOUT_SECONDS = 30;

export function tokenSource(
  env: Env,
  route: OutboundRoute,
  settings: OAuthSettings,
  allowedOrigin: string | null,
): TokenSource {
  return async (refused) => {
    const { origin } = new URL(settings.token_url);
    if (origin !== allowedOrigin)
      return refusal(`The client secret is no longer meant for ${origin}. Start a new run.`);
    return sharedGrant(env, route.scope, [settings, route.relay], refused, () => requestToken(env, route, settings));
  };
}

/** RFC 6749, 2.3.1: both halves are form-encoded first. */
export function basicCredentials({ client_id, client_secret }: OAuthSettings): string {
  return btoa(`${percentEncoded(client_id)}:${percentEncoded(client_secret)}`);
}

async function requestToken(env: Env, route: OutboundRoute, settings: OAuthSettings): Promise<Token> {
  const { client_id, client_secret, scope, audience } = settings;
  const inBody = settings.client_auth === "body";
  const fields = {
    grant_type: "client_credentials",
    ...(scope && { scope }),
    ...(audience && { audience }),
    ...(inBody && { client_id, client_secret }),
  };
  const headers = {
    "Content-Type": "application/x-www-form-urlencoded",
    Accept: "application/json",
    ...(!inBody && { Authorization: `Basic ${basicCredentials(settings)}` }),
  };
  const { reply, fault, startedAt } = await transfer(env, guardedFetch(env, route), {
    url: new URL(settings.token_url),
    method: "POST",
    headers: Object.entries(headers),
    body: new URLSearchParams(fields).toString(),
    timeoutSeconds: TOKEN_TIMEOUT_SECONDS,
  });
  if (fault) return { ...fault, error: { ...fault.error, message: `No OAuth token: ${fault.error.message}` } };
  if (reply.status < 300) return grantIn(reply.body, startedAt);

  const body = new Masks([client_secret, basicCredentials(settings)]).inError(reply.body);
  const message = `The token URL answered HTTP ${reply.status}. Check the token URL, client id, client secret, scope and client_auth. It said: ${excerpt(body)}`;
  return { ...classifyStatus({ ...reply, body }, Date.now(), false), error: { code: "oauth_failed", message } };
}

/** The body is never quoted, since it may hold a token under another name. */
function grantIn(body: string, issuedAt: number): Token {
  const { access_token: token, expires_in: lifetime } = fieldsOf(body);
  if (typeof token !== "string" || !/^[!-~]+$/.test(token))
    return refusal("The token URL's reply is not JSON with an access_token.");
  return grantOf(token, issuedAt, lifetime);
}

function fieldsOf(body: string): JsonObject {
  try {
    const value: unknown = JSON.parse(body);
    return isJsonObject(value) ? value : {};
  } catch {
    return {};
  }
}

function refusal(message: string): Fault {
  return { kind: "failed", error: { code: "oauth_failed", message }, retryable: false, replied: false };
}
