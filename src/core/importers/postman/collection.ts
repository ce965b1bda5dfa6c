import * as z from "zod";
import { tooLarge } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import type { ListedRequest } from "../captured.ts";
import { listOf, text } from "../lenient.ts";
import { readPostmanRequest } from "./request.ts";
import { type Auth, authSchema, entriesSchema, type Inherited, postmanRequestSchema } from "./schema.ts";
import { urlText } from "./url.ts";

const eventSchema = z.object({ listen: text, script: z.object({ exec: z.unknown().optional() }) });

/** A collection, a folder or a request. */
const nodeSchema = z.object({
  name: text,
  item: z.array(z.unknown()).optional().catch(undefined),
  request: postmanRequestSchema.optional().catch(undefined),
  auth: authSchema,
  variable: entriesSchema,
  event: listOf(eventSchema),
});

/** `environment` holds the `values` of an exported environment, which win over the collection's variables. */
export function listPostman(collection: unknown, environment: unknown): ListedRequest[] {
  const requests: ListedRequest[] = [];
  const overrides = entriesSchema.parse(environment);
  const visit = (value: unknown, folders: string[], above: Inherited): void => {
    if (folders.length > LIMITS.nesting) {
      throw tooLarge("nested_too_deeply", `The folders are nested more than ${LIMITS.nesting} levels deep.`);
    }
    const node = nodeSchema.safeParse(value).data;
    if (!node) return;
    const { request } = node;
    const path = [...folders, node.name];
    const hasScript = node.event.some(({ listen, script }) => listen === "prerequest" && hasCode(script.exec));
    const inherited = {
      auth: ownAuth(request?.auth) ?? ownAuth(node.auth) ?? above.auth,
      variables: [...above.variables, node.variable],
      hasScript: above.hasScript || hasScript,
    };
    for (const child of node.item ?? []) visit(child, path, inherited);
    if (!request) return;
    requests.push({
      name: path.filter(Boolean).join(" / "),
      method: request.method || "GET",
      url: urlText(request.url),
      hasBody: request.method !== "GET" && Boolean(request.body?.mode),
      read: () => readPostmanRequest(request, { ...inherited, variables: [...inherited.variables, overrides] }),
    });
  };
  visit(collection, [], { auth: undefined, variables: [], hasScript: false });
  return requests;
}

function ownAuth(auth: Auth | undefined): Auth | undefined {
  return auth?.type && auth.type !== "inherit" ? auth : undefined;
}

function hasCode(lines: unknown): boolean {
  return [lines].flat().some((line) => typeof line === "string" && line.trim() !== "");
}
