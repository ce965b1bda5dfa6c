import { splitOnce } from "../captured.ts";
import type { PostmanUrl } from "./schema.ts";

/** Postman sends what the parts say. `raw` is for display, and may still hold a query value that was switched off. */
export function urlText({ raw, protocol, host, port, path, query, variable }: PostmanUrl): string {
  const [rawAddress, rawSearch] = splitOnce(raw, "?");
  const origin = `${protocol && `${protocol}://`}${host.join(".")}${port && `:${port}`}`;
  const address = rawAddress || [origin, ...path.map((segment) => segment.replace(/^\//, ""))].join("/");
  const pairs = query?.map(({ key, value }) => `${key}=${value.replaceAll("&", "%26").replaceAll("#", "%23")}`);
  const search = pairs?.join("&") ?? rawSearch;
  const values = new Map(variable.map(({ key, value }) => [key, value]));
  const filled = address.replace(/(?<=\/):([A-Za-z_][\w-]*)/g, (_, name: string) => values.get(name) || `{{${name}}}`);
  return search ? `${filled}?${search}` : filled;
}
