import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import * as z from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { problemSchema } from "../../core/contracts/common.ts";
import { API_PREFIX, type RouteContract } from "../../core/contracts/route.ts";

type Content = NonNullable<NonNullable<RouteConfig["request"]>["body"]>["content"];

export function openApiDocument(contracts: RouteContract[]): object {
  const describer = new OpenAPIHono();
  const registry = describer.openAPIRegistry;
  registry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
  for (const contract of contracts) registry.registerPath(describe(contract));
  return describer.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "Plumbline", version: manifest.version } });
}

function describe(contract: RouteContract): RouteConfig {
  const { method, path, summary, access, query, headers, body, upload, response, download } = contract;
  const params = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, z.string()]);
  const accepted = content(body, upload?.contentTypes);
  const returned = content(response, download);
  return {
    method: method.toLowerCase() as RouteConfig["method"],
    path: API_PREFIX + path,
    summary,
    tags: [path.replace(/^\/projects\/\{project\}(?=\/)/, "").split("/")[1] ?? ""],
    "x-access": access,
    security: access === "public" ? [] : [{ bearer: [] }],
    request: { params: z.object(Object.fromEntries(params)), query, headers, body: accepted && { content: accepted } },
    responses: {
      [contract.status ?? (returned ? 200 : 204)]: { description: "Success", content: returned },
      default: { description: "A problem", content: { "application/problem+json": { schema: problemSchema } } },
    },
  };
}

function content(json: z.ZodType | undefined, binaryTypes: string[] = []): Content | undefined {
  const entries = binaryTypes.map((type): [string, object] => [type, { schema: { type: "string", format: "binary" } }]);
  if (json) entries.push(["application/json", { schema: json }]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
