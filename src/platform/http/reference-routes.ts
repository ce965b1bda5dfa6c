import { Hono } from "hono";
import { API_PREFIX, type RouteContract } from "../../core/contracts/route.ts";
import type { AppEnv } from "./envelope.ts";
import type { OpenApiDocument } from "./openapi.ts";

/** The API's description of itself, for programs and for people. */
export function referenceRoutes(contracts: RouteContract[]): Hono<AppEnv> {
  let document: OpenApiDocument | undefined;
  async function describe(): Promise<OpenApiDocument> {
    // Loaded on first use, to keep it out of the Worker's start-up.
    document ??= (await import("./openapi.ts")).openApiDocument(contracts);
    return document;
  }

  const routes = new Hono<AppEnv>();
  routes.get(`${API_PREFIX}/openapi.json`, async () => Response.json(await describe()));
  routes.get(`${API_PREFIX}/docs`, async (context) => {
    context.set("isPage", true);
    const page = await context.env.ASSETS.fetch(new URL("/reference/", context.req.url));
    return new Response(page.body, page);
  });
  return routes;
}
