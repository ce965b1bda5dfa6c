import { request as httpRequest } from "node:http";
import { text } from "node:stream/consumers";
import { type Access, API_PREFIX } from "../../core/contracts/route.ts";
import type { TestServer } from "../server/server.ts";

interface Schema {
  $ref?: string;
  enum?: string[];
  properties?: Record<string, Schema>;
}

interface Described {
  "x-access": Access;
  "x-max-body-bytes"?: number;
  parameters?: { name: string; in: string; schema: Schema }[];
  requestBody?: { content: Record<string, { schema: Schema }> };
}

interface Document {
  paths: Record<string, Record<string, Described>>;
  components: { schemas: Record<string, Schema> };
}

export interface Operation {
  /** Such as `GET /projects/{project}/runs`. */
  name: string;
  method: string;
  path: string;
  access: Access;
  maxBodyBytes?: number;
  /** The top-level fields of its JSON body. */
  fields: string[];
  /** The values of its `format` parameter. */
  formats: string[];
}

export interface Sample {
  query?: Record<string, string>;
  /** Text goes as a file, anything else as JSON. */
  body?: object | string;
}

/** Every route that the running server describes, so that a test of them all meets a new one by itself. */
export async function operationsOf(server: Pick<TestServer, "url">): Promise<Operation[]> {
  const document: Document = await (await fetch(`${server.url}${API_PREFIX}/openapi.json`)).json();
  const resolve = (schema?: Schema) => document.components.schemas[schema?.$ref?.split("/").at(-1) ?? ""] ?? schema;
  return Object.entries(document.paths).flatMap(([fullPath, methods]) =>
    Object.entries(methods).map(([lowerCase, described]) => {
      const [method, path] = [lowerCase.toUpperCase(), fullPath.slice(API_PREFIX.length)];
      return {
        name: `${method} ${path}`,
        method,
        path,
        access: described["x-access"],
        maxBodyBytes: described["x-max-body-bytes"],
        fields: Object.keys(resolve(described.requestBody?.content["application/json"]?.schema)?.properties ?? {}),
        formats: resolve(described.parameters?.find(({ name }) => name === "format")?.schema)?.enum ?? [],
      };
    }),
  );
}

export function addressOf(
  server: Pick<TestServer, "url">,
  { path }: Operation,
  ids: Record<string, string>,
  { query }: Sample = {},
): string {
  const filled = path.replace(/\{(\w+)\}/g, (_, name: string) => {
    if (!ids[name]) throw new Error(`${path} takes a {${name}}. Add one to the furnished project.`);
    return encodeURIComponent(ids[name]);
  });
  return `${server.url}${API_PREFIX}${filled}?${new URLSearchParams(query)}`;
}

/** Unlike `fetch`, it can ask for a WebSocket. An upgrade is reported as its status and closed. */
export function send(
  method: string,
  url: string,
  credentials: Record<string, string>,
  body?: Sample["body"],
): Promise<{ status: number; headers: Record<string, unknown>; text: string }> {
  const upgrade = /\/(live|socket)$/.test(new URL(url).pathname) && {
    connection: "upgrade",
    upgrade: "websocket",
    "sec-websocket-version": "13",
    "sec-websocket-key": Buffer.alloc(16).toString("base64"),
  };
  const type = body && { "content-type": typeof body === "string" ? "application/octet-stream" : "application/json" };
  return new Promise((resolve, reject) => {
    httpRequest(url, { method, headers: { ...credentials, ...upgrade, ...type } })
      .on("response", async (reply) =>
        resolve({ status: reply.statusCode ?? 0, headers: reply.headers, text: await text(reply) }),
      )
      .on("upgrade", (reply, socket) => {
        socket.destroy();
        resolve({ status: 101, headers: reply.headers, text: "" });
      })
      .on("error", reject)
      .end(typeof body === "object" ? JSON.stringify(body) : body);
  });
}
