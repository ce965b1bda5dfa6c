import { type Context, Hono } from "hono";
import { fromPathSegment } from "../../core/contracts/path-segment.ts";
import { API_PREFIX, AUTH_PREFIX } from "../../core/contracts/route.ts";
import { AppError, notFound } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { validate } from "../../core/validation/validate.ts";
import { logError } from "../log.ts";
import { noteRequest } from "../time-share.ts";
import type { Authorize, Endpoint } from "./endpoint.ts";
import { type AppEnv, envelope } from "./envelope.ts";
import { asPassingFault } from "./passing-faults.ts";
import { internalErrorResponse, problemResponse } from "./problem.ts";
import { withoutServerFields } from "./records/record-routes.ts";
import { referenceRoutes } from "./reference-routes.ts";
import { assertDeclaredWithin, readJson } from "./request-body.ts";

interface AppParts {
  endpoints: Endpoint[];
  authorize: Authorize;
  /** The routes that give and take away a browser's cookie. */
  signIn: Hono<AppEnv>;
}

export function createApp({ endpoints, authorize, signIn }: AppParts): Hono<AppEnv> {
  const app = new Hono<AppEnv>();
  app.use(envelope);
  app.route("/", referenceRoutes(endpoints.map(({ contract }) => contract)));
  for (const endpoint of endpoints) {
    const { method, path } = endpoint.contract;
    app.on(method, API_PREFIX + path.replace(/\{(\w+)\}/g, ":$1"), (context) =>
      serve(context, endpoint, authorize).catch((error: Error) => {
        if (!endpoint.restate) throw error;
        return endpoint.restate(refuse(error, context), context.req.raw);
      }),
    );
  }
  app.route(AUTH_PREFIX, signIn);
  app.all("/api/*", noSuchRoute);
  app.get("*", serveWebApp);
  app.all("*", noSuchRoute);
  app.onError(refuse);
  return app;
}

/** The one way into a handler: authorize, then validate, then act. */
async function serve(
  context: Context<AppEnv>,
  { contract, handle }: Endpoint,
  authorize: Authorize,
): Promise<Response> {
  const { env, req } = context;
  const segments = Object.entries(req.param() as Record<string, string>);
  const params = Object.fromEntries(segments.map(([name, segment]) => [name, fromPathSegment(segment)]));
  const grant = await authorize(env, req.raw, contract.access, params);
  const project = grant.scope && "projectId" in grant.scope ? grant.scope.projectId : undefined;
  context.set("logged", { actor: grant.actor?.id, organization: grant.scope?.organizationId, project });
  if (grant.scope) noteRequest(grant.scope.organizationId, Date.now());
  const bodyBytes = contract.maxBodyBytes ?? LIMITS.requestBytes;
  assertDeclaredWithin(req.raw, contract.upload?.maxBytes ?? bodyBytes);
  // A .json file is sent with the same content type as a JSON body. Its `filename` tells it apart.
  const isJson = req.header("content-type")?.toLowerCase().startsWith("application/json") && !req.query("filename");
  const sendsJson = !contract.upload || isJson;
  const jsonBytes = contract.upload?.maxJsonBytes ?? bodyBytes;
  const reply = await handle({
    ...grant,
    env,
    params,
    request: req.raw,
    query: contract.query && validate(contract.query, req.query()),
    headers: contract.headers && validate(contract.headers, req.header()),
    body:
      contract.body && sendsJson
        ? validate(contract.body, withoutServerFields(contract, await readJson(req.raw, jsonBytes)))
        : undefined,
    waitUntil: (work: Promise<unknown>) => context.executionCtx.waitUntil(work),
  });
  if (reply instanceof Response) return contract.download ? asDownload(reply) : reply;
  if (!contract.response) return context.body(null, 204);
  const { etag } = reply as { etag?: string };
  return Response.json(reply, { status: contract.status ?? 200, headers: etag ? { etag } : {} });
}

function asDownload(reply: Response): Response {
  if (reply.headers.get("content-disposition")?.startsWith("attachment")) return reply;
  const download = new Response(reply.body, reply);
  download.headers.set("content-disposition", "attachment");
  return download;
}

async function serveWebApp(context: Context<AppEnv>): Promise<Response> {
  const asset = await context.env.ASSETS.fetch(context.req.raw);
  const reply = new Response(asset.body, asset);
  context.set("isPage", true);
  if (!context.req.path.startsWith("/assets/")) return reply;
  // These names hold a hash of the content. One from an older release gets the app's page, which must not be kept.
  if (reply.headers.get("content-type")?.startsWith("text/html")) throw notFound("file");
  reply.headers.set("cache-control", "public, max-age=31536000, immutable");
  return reply;
}

function noSuchRoute(): never {
  throw notFound("route");
}

function refuse(error: Error, context: Context<AppEnv>): Response {
  if (error instanceof AppError) {
    context.set("logged", { ...context.get("logged"), code: error.code });
    return problemResponse(error);
  }
  logError("request_failed", error);
  const passing = asPassingFault(error);
  if (passing) return problemResponse(passing);
  return internalErrorResponse(`Something went wrong on our side. The log has it under ${context.get("requestId")}.`);
}
