import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import * as z from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { problemSchema } from "../../core/contracts/common.ts";
import { API_PREFIX, type RouteContract } from "../../core/contracts/route.ts";
import { LIMITS } from "../../core/limits.ts";
import { IDEMPOTENCY_KEY_LENGTH, isRepeatable, readerOf, replyWith } from "./records/record-routes.ts";

type Content = NonNullable<NonNullable<RouteConfig["request"]>["body"]>["content"];

export type OpenApiDocument = ReturnType<OpenAPIHono["getOpenAPI31Document"]>;

const DESCRIPTION =
  'Send an API key as "Authorization: Bearer KEY". A key works within its project; routes of an organization take a signed-in person\'s cookie. A refusal is an RFC 9457 problem whose code never changes. Follow next_cursor to read a whole list.';

const FILE = { type: "string", format: "binary" };
/** As a string, it would be read as a file that holds one JSON string. */
const JSON_FILE = { description: "Any JSON" };

const ETAG = z.object({ ETag: z.string() });
const IF_MATCH = z.string().optional().describe("The record's ETag. If it has changed since, the reply is 412");
const IDEMPOTENCY_KEY = z
  .string()
  .max(IDEMPOTENCY_KEY_LENGTH)
  .optional()
  .describe("Makes the request safe to send again");

export function openApiDocument(contracts: RouteContract[]): OpenApiDocument {
  const describer = new OpenAPIHono();
  const registry = describer.openAPIRegistry;
  registry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
  registry.registerComponent("securitySchemes", "cookie", {
    type: "apiKey",
    in: "cookie",
    name: "plumbline.session_token",
  });
  for (const contract of contracts) registry.registerPath(describe(contract, contracts));
  const info = { title: "Plumbline", version: manifest.version, description: DESCRIPTION };
  return corrected(describer.getOpenAPI31Document({ openapi: "3.1.0", info }));
}

/**
 * The library leaves a pattern's flag at its end, where no text matches it. It also writes a named schema that may be null
 * as "all of it and a nullable type", which no null satisfies.
 */
function corrected(document: OpenApiDocument): OpenApiDocument {
  return JSON.parse(JSON.stringify(document), (key, value) => {
    if (key === "pattern" && typeof value === "string") return value.replace(/\/u$/, "");
    const [named, nullable] = Array.isArray(value?.allOf) ? value.allOf : [];
    if (!named?.$ref || !nullable?.type?.includes("null")) return value;
    return { ...document.components?.schemas?.[named.$ref.split("/").at(-1)], ...nullable };
  });
}

function describe(contract: RouteContract, contracts: RouteContract[]): RouteConfig {
  const ownPath = contract.path.replace(/^\/projects\/\{project\}(?=\/)/, "");
  const { method, path, summary, access, query, body, upload, response, download } = contract;
  const params = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, z.string()]);
  const headers = headersOf(contract, contracts);
  const accepted = content(body, upload?.contentTypes);
  // OTLP answers in the encoding of the request, also when it refuses.
  const otlp = access === "ingest" ? upload?.contentTypes : undefined;
  const returned = content(response, download ?? otlp);
  return {
    method: method.toLowerCase() as RouteConfig["method"],
    path: API_PREFIX + path,
    summary,
    operationId: method.toLowerCase() + ownPath.replace(/\W+/g, "_").replace(/_$/, ""),
    tags: [ownPath.split(/[/.]/)[1] ?? ""],
    "x-access": access,
    ...((body || upload) && { "x-max-body-bytes": upload?.maxBytes ?? contract.maxBodyBytes ?? LIMITS.requestBytes }),
    security:
      access === "public"
        ? []
        : [{ bearer: [] }, ...(access === "operator" || access === "ingest" ? [] : [{ cookie: [] }])],
    request: { params: z.object(Object.fromEntries(params)), query, headers, body: accepted && { content: accepted } },
    responses: {
      [contract.status ?? (returned ? 200 : 204)]: {
        description: "Success",
        content: returned,
        ...(replyWith("etag", contract) === "record" && { headers: ETAG }),
      },
      default: {
        description: "A problem",
        content: { "application/problem+json": { schema: problemSchema }, ...content(undefined, otlp) },
      },
    },
  };
}

function headersOf(contract: RouteContract, contracts: RouteContract[]): z.ZodObject {
  return z.object({
    ...contract.headers?.shape,
    ...(readerOf(contract, contracts) && { "if-match": IF_MATCH }),
    ...(isRepeatable(contract) && { "idempotency-key": IDEMPOTENCY_KEY }),
  });
}

function content(json: z.ZodType | undefined, binaryTypes: string[] = []): Content | undefined {
  const entries = binaryTypes.map((type): [string, object] => [
    type,
    { schema: type.startsWith("application/json") ? JSON_FILE : FILE },
  ]);
  if (json) entries.push(["application/json", { schema: json }]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
