import type * as z from "zod";
import type { RouteContract } from "../../../core/contracts/route.ts";

export const IDEMPOTENCY_KEY_LENGTH = 255;

function shapeOf(schema: unknown): z.ZodRawShape {
  return (schema as z.ZodObject | undefined)?.shape ?? {};
}

/** Whether a route answers with one record that has this field, with a page of them, or with neither. */
export function replyWith(field: string, { response }: RouteContract): "record" | "page" | undefined {
  const shape = shapeOf(response);
  if (field in shape) return "record";
  return field in shapeOf((shape.items as z.ZodArray | undefined)?.element) ? "page" : undefined;
}

/** Adds a field to the reply's record, or to each record of its page. */
export function withField<Item extends object>(
  reply: unknown,
  form: "record" | "page",
  field: (item: Item) => object,
): unknown {
  const extend = (item: Item): object => ({ ...item, ...field(item) });
  const page = reply as { items: Item[] };
  return form === "record" ? extend(reply as Item) : { ...page, items: page.items.map(extend) };
}

/** The route that reads the record which `change` changes: at the same path, or at the one above, as for `/activate`. */
export function readerOf(change: RouteContract, contracts: RouteContract[]): RouteContract | undefined {
  if (change.method === "GET") return undefined;
  const readerAt = (path: string | undefined): RouteContract | undefined =>
    contracts.find((other) => other.method === "GET" && other.path === path && replyWith("etag", other) === "record");
  // A project's lists are not parts of the project's own record.
  return readerAt(change.path) ?? readerAt(/^(\/[^/]+\/[^/]+\/.+\})\/[\w-]+$/.exec(change.path)?.[1]);
}

/** Whether an `Idempotency-Key` is honoured here, rather than by the route itself. */
export function isRepeatable({ method, status, access, response, headers }: RouteContract): boolean {
  if (access === "public" || !response || "idempotency-key" in shapeOf(headers)) return false;
  return method === "PATCH" || (method === "POST" && (status === 201 || status === 202));
}

/** A record that was read can be sent back without first removing what the server filled in. */
export function withoutServerFields(contract: RouteContract, body: unknown): unknown {
  if (!replyWith("etag", contract) || typeof body !== "object" || body === null || Array.isArray(body)) return body;
  const { etag: _, used_by: __, uses_input: ___, ...rest } = body as Record<string, unknown>;
  return rest;
}
