import { createHash } from "node:crypto";
import type { OAuthSettings } from "../../../core/contracts/connector.ts";
import { isJsonObject, type JsonObject } from "../../../core/json.ts";
import { percentEncoded } from "../../../core/request/template.ts";
import { classifyStatus, type Fault } from "../../../core/response/classify-status.ts";
import { excerpt } from "../../../core/response/reading.ts";
import type { Env } from "../../../platform/env.ts";
import { guardedFetch } from "../../../platform/outbound/index.ts";
import { transfer } from "../../../platform/outbound/transport.ts";
import type { Scope } from "../../../platform/scope.ts";
import { Masks } from "./masks.ts";

type Grant = { kind: "granted"; token: string; renewAt: number } | Fault;

/** `refused` is a token that the endpoint has just answered with 401. */
export type TokenSource = (refused?: string) => Promise<Grant>;

interface Entry {
  grant: Grant | null;
  askingUntil: number;
}

const TOKEN_TIMEOUT_SECONDS = 30;
const DEFAULT_LIFETIME_SECONDS = 3600;
const RENEW_EARLY_MS = 30_000;
const WAIT_STEP_MS = 10;
const MAX_ENTRIES = 1000;

/** Tokens are kept in memory only, and shared by the Callers of an isolate. */
const entries = new Map<string, Entry>();

export function tokenSource(
  env: Env,
  scope: Scope,
  settings: OAuthSettings,
  allowedOrigin: string | null,
): TokenSource {
  const key = createHash("sha256")
    .update(JSON.stringify([scope.projectId, settings]))
    .digest("hex");
  return async (refused) => {
    const { origin } = new URL(settings.token_url);
    if (origin !== allowedOrigin)
      return refusal(`The client secret is no longer meant for ${origin}. Start a new run.`);
    if (entries.size >= MAX_ENTRIES && !entries.has(key)) entries.clear();
    const entry = entries.get(key) ?? { grant: null, askingUntil: 0 };
    entries.set(key, entry);

    const before = entry.grant;
    const isUsable = (grant: Grant | null): boolean =>
      grant?.kind === "granted" && grant.token !== refused && grant.renewAt > Date.now();
    // Another object's promise would never settle if that object went away, so each waits on a timer of its own.
    while (!isUsable(entry.grant) && entry.grant === before && entry.askingUntil > Date.now())
      await scheduler.wait(WAIT_STEP_MS);
    if (entry.grant && (entry.grant !== before || isUsable(entry.grant))) return entry.grant;

    entry.askingUntil = Date.now() + (TOKEN_TIMEOUT_SECONDS + 1) * 1000;
    entry.grant = await requestToken(env, settings);
    entry.askingUntil = 0;
    return entry.grant;
  };
}

/** RFC 6749, 2.3.1: both halves are form-encoded first. */
export function basicCredentials({ client_id, client_secret }: OAuthSettings): string {
  return btoa(`${percentEncoded(client_id)}:${percentEncoded(client_secret)}`);
}

async function requestToken(env: Env, settings: OAuthSettings): Promise<Grant> {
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
  const { reply, fault, startedAt } = await transfer(env, guardedFetch(env), {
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
function grantIn(body: string, issuedAt: number): Grant {
  const { access_token: token, expires_in: lifetime } = fieldsOf(body);
  if (typeof token !== "string" || !/^[!-~]+$/.test(token))
    return refusal("The token URL's reply is not JSON with an access_token.");
  const lifetimeMs = (Number(lifetime) > 0 ? Number(lifetime) : DEFAULT_LIFETIME_SECONDS) * 1000;
  return { kind: "granted", token, renewAt: issuedAt + lifetimeMs - Math.min(RENEW_EARLY_MS, lifetimeMs / 4) };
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
