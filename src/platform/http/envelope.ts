import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import type { Env } from "../env.ts";
import { newId } from "../ids.ts";
import { type LogFields, log, withRequestId } from "../log.ts";
import { publicOrigin } from "./origin.ts";
import { setSecurityHeaders } from "./security-headers.ts";

export interface AppEnv {
  Bindings: Env;
  Variables: {
    requestId: string;
    /** Set by the few routes whose reply is ours to render. All else counts as data. */
    isPage?: true;
    /** Who asked and how it ended, for the request's line in the log. */
    logged?: LogFields;
  };
}

/** What every request gets, whatever answers it: an id, security headers and a line in the log. */
export const envelope: MiddlewareHandler<AppEnv> = (context, next) => {
  const requestId = newId("req");
  context.set("requestId", requestId);
  return withRequestId(requestId, async () => {
    const started = Date.now();
    await next();
    const { env, req } = context;
    const { status } = context.res;
    if (status >= 400 || env.LOG_READS === "true" || (req.method !== "GET" && req.method !== "HEAD")) {
      // The route's pattern, since a path or query can hold a token or a case's id. This middleware is match 0.
      const fields = { method: req.method, route: routePath(context, 1), status, duration_ms: Date.now() - started };
      log(status >= 500 ? "error" : "info", "request", { ...fields, ...context.get("logged") });
    }
    if (status === 101) return;
    // Through the context first, which copies a reply whose headers are read-only.
    context.header("x-request-id", requestId);
    const isHttps = publicOrigin(env, req.raw).startsWith("https:");
    setSecurityHeaders(context.res.headers, { isPage: context.get("isPage") ?? false, isHttps });
  });
};
