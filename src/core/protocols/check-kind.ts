import type { ConnectorDefinition, ConnectorKind } from "../contracts/connector.ts";
import { parseFilter } from "../paths/parse.ts";
import { at, refusalAt } from "../validation/error-place.ts";
import { kindOf } from "./kinds.ts";

const OWN_KEYS = { form: "http", polling: "http", websocket: "websocket", tool: "mcp" } satisfies Record<
  string,
  ConnectorKind
>;

/** Throws for a setting that this kind of connector would ignore. */
export function checkKind(definition: ConnectorDefinition): void {
  const kind = kindOf(definition);
  for (const [key, owner] of Object.entries(OWN_KEYS)) {
    if (definition[key as keyof typeof OWN_KEYS] === undefined || kind === owner) continue;
    throw refusalAt(
      key,
      "invalid_kind",
      `Only a connector of kind ${owner} takes this. Remove it, or change the kind.`,
    );
  }
  if (kind !== "websocket" && /^wss?:/i.test(definition.url))
    throw refusalAt("url", "invalid_url", "This is the address of a WebSocket. Set the kind to websocket.");
  if ((kind === "mcp" || kind === "ag_ui") && definition.body && !definition.body.trimStart().startsWith("{"))
    throw refusalAt("body", "body_not_json", 'Write a JSON object, such as {"city": "{{city}}"}.');
  const filter = definition.websocket?.done_when;
  if (filter) at("websocket.done_when", () => parseFilter(filter));
}
