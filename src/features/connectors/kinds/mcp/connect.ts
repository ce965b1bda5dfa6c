import type { Client, PriorDiscovery, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import manifest from "../../../../../package.json" with { type: "json" };
import type { McpTool } from "../../../../core/contracts/discovery.ts";
import type { JsonObject } from "../../../../core/json.ts";
import { LIMITS } from "../../../../core/limits.ts";
import type { SdkCalls } from "../../calling/sdk-calls.ts";

/** `id` is empty for a server that keeps no sessions. */
export interface McpSession {
  id: string;
  version: string | undefined;
}

export interface Connection {
  client: Client;
  transport: StreamableHTTPClientTransport;
}

/** What one handshake shows, which holds for every conversation. */
export interface McpServer {
  name: string | null;
  tools: McpTool[];
  prior: PriorDiscovery;
  /** Set if it keeps no sessions, so that no other handshake is needed. */
  shared: McpSession | undefined;
}

/** Each request has its own timeout, so the SDK's must not come first. */
export const PATIENT = { timeout: 2 * LIMITS.callSeconds * 1000 };

/** With a `session`, or with a `prior` server of 2026 or later, this makes no request. */
export async function connect(calls: SdkCalls, prior?: PriorDiscovery, session?: McpSession): Promise<Connection> {
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const client = new Client({ name: "Plumbline", version: manifest.version }, { versionNegotiation: { mode: "auto" } });
  const transport = new StreamableHTTPClientTransport(calls.written.url, {
    ...(prior?.kind === "legacy" && { sessionId: session?.id, protocolVersion: session?.version }),
    async fetch(url, init) {
      // The stream of the server's own notices would hold a connection, and carries no answer.
      const isListening = init?.method === "GET" && !new Headers(init.headers).has("last-event-id");
      if (isListening) return new Response(null, { status: 405 });
      const response = await calls.fetch(url, init);
      // The SDK would wait out its timeout for a reply that a closed stream can no longer bring.
      if (response.status === 200 && init?.method !== "DELETE" && !mayBringReply(calls)) await client.close();
      return response;
    },
  });
  await client.connect(transport, { ...PATIENT, prior });
  return { client, transport };
}

/** A stream whose events have ids can be resumed. */
function mayBringReply({ last }: SdkCalls): boolean {
  const body = last?.reply?.body ?? "";
  return (
    !last?.reply?.headers.get("content-type")?.includes("event-stream") || /^id:|"(?:result|error)"\s*:/m.test(body)
  );
}

export function sessionOf({ transport }: Connection): McpSession {
  return { id: transport.sessionId ?? "", version: transport.protocolVersion };
}

export async function describeServer(calls: SdkCalls): Promise<McpServer> {
  const connection = await connect(calls);
  const { client, transport } = connection;
  const { tools } = await client.listTools(undefined, PATIENT);
  const [session, discover] = [sessionOf(connection), client.getDiscoverResult()];
  const server: McpServer = {
    name: client.getServerVersion()?.name ?? null,
    tools: tools.map(({ name, description = "", inputSchema }) => ({
      name,
      description,
      input_schema: inputSchema as JsonObject,
    })),
    prior: discover ? { kind: "modern", discover } : { kind: "legacy" },
    shared: session.id === "" ? session : undefined,
  };
  await transport.terminateSession().catch(() => {});
  await client.close();
  return server;
}
