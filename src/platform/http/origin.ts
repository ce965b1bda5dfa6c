import { AppError } from "../../core/errors.ts";
import type { Env } from "../env.ts";

const SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];

/** The origin at which people reach this server, for links and cookies. */
export function publicOrigin(env: Pick<Env, "PUBLIC_URL">, request: Request): string {
  const url = new URL(env.PUBLIC_URL || request.url);
  if (!env.PUBLIC_URL && request.headers.get("x-forwarded-proto") === "https") url.protocol = "https:";
  return url.origin;
}

/**
 * A browser attaches its cookie whichever page makes the request, and says which page that was. A request with
 * neither header comes from a program, which holds the cookie by right.
 */
export function assertSameOrigin(env: Pick<Env, "PUBLIC_URL">, request: Request): void {
  const { headers, method } = request;
  if (SAFE_METHODS.includes(method) && !headers.has("upgrade")) return;
  const site = headers.get("sec-fetch-site");
  const origin = headers.get("origin");
  if (site === "same-origin" || (!site && !origin)) return;
  if (origin === publicOrigin(env, request)) return;
  if (!site && URL.parse(origin ?? "")?.host === new URL(request.url).host) return;
  const message = "This request came from another site's page. Use Plumbline's own pages, or an API key.";
  throw new AppError("forbidden", "cross_site_request", message);
}
