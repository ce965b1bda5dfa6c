import { type Context, Hono } from "hono";
import { API_PREFIX } from "../../core/contracts/route.ts";
import { AppError, notFound } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { validate } from "../../core/validate.ts";
import type { Env } from "../env.ts";
import type { Authorize, Endpoint } from "./endpoint.ts";
import { openApiDocument } from "./openapi.ts";
import { internalErrorResponse, problemResponse } from "./problem.ts";
import { readJson } from "./request-body.ts";

type AppEnv = { Bindings: Env };

export function createApp({ endpoints, authorize }: { endpoints: Endpoint[]; authorize: Authorize }): Hono<AppEnv> {
  const app = new Hono<AppEnv>();
  let document: object | undefined;
  app.get(`${API_PREFIX}/openapi.json`, (context) => {
    document ??= openApiDocument(endpoints.map((endpoint) => endpoint.contract));
    return context.json(document);
  });
  for (const endpoint of endpoints) {
    const { method, path } = endpoint.contract;
    app.on(method, API_PREFIX + path.replace(/\{(\w+)\}/g, ":$1"), (context) => serve(context, endpoint, authorize));
  }
  app.all("/api/*", () => problemResponse(notFound("route")));
  app.get("*", (context) => context.env.ASSETS.fetch(context.req.raw));
  app.onError((error) => {
    if (error instanceof AppError) return problemResponse(error);
    console.error(error);
    return internalErrorResponse("Something went wrong on our side.");
  });
  return app;
}

/** The one way into a handler: authorize, then validate, then act. */
async function serve(
  context: Context<AppEnv>,
  { contract, handle }: Endpoint,
  authorize: Authorize,
): Promise<Response> {
  const { env, req } = context;
  const params = req.param() as Record<string, string>;
  const grant = await authorize(env, req.raw, contract.access, params);
  const sendsJson = !contract.upload || req.header("content-type")?.startsWith("application/json");
  const reply = await handle({
    ...grant,
    env,
    params,
    request: req.raw,
    query: contract.query && validate(contract.query, req.query()),
    headers: contract.headers && validate(contract.headers, req.header()),
    body:
      contract.body && sendsJson ? validate(contract.body, await readJson(req.raw, LIMITS.requestBytes)) : undefined,
    waitUntil: (work: Promise<unknown>) => context.executionCtx.waitUntil(work),
  });
  if (reply instanceof Response) return reply;
  return contract.response ? Response.json(reply, { status: contract.status ?? 200 }) : context.body(null, 204);
}
