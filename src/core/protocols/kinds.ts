import type { ConnectorDefinition, ConnectorKind, ResponseFormat, ResponseMapping } from "../contracts/connector.ts";

export const KIND_NAMES: Record<ConnectorKind, string> = {
  http: "HTTP",
  websocket: "WebSocket",
  a2a: "A2A",
  mcp: "MCP",
  ag_ui: "AG-UI",
};

type Addressed = Pick<ConnectorDefinition, "kind" | "url">;

/** `events` is how every kind but `http` is read, and so is no choice of the user's. */
export type ReadFormat = ResponseFormat | "events";
export type ReadMapping = Omit<ResponseMapping, "format"> & { format: ReadFormat };

export function kindOf({ kind, url }: Addressed): ConnectorKind {
  return kind ?? (/^wss?:/i.test(url) ? "websocket" : "http");
}

/** What stands before a connector's address in a list. */
export function methodOf(connector: Addressed & { method: string }): string {
  const kind = kindOf(connector);
  return kind === "http" ? connector.method : KIND_NAMES[kind];
}

/** The mapping with what its connector's protocol settles: the format, the dialect, and where the answer is. */
export function mappingFor(connector: Addressed, response: ResponseMapping): ReadMapping {
  const kind = kindOf(connector);
  if (kind === "http") return response;
  const dialect = kind === "websocket" ? response.dialect : kind;
  return { ...response, format: "events", dialect, actual_output: response.actual_output || "content" };
}
