import { randomUUID } from "node:crypto";
import { McpServer, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Agent } from "./agent.ts";

/** One tool, `ask`, and a session for each client. */
export function mcpHandler(agent: Agent): (request: Request) => Promise<Response> {
  const sessions = new Map<string, WebStandardStreamableHTTPServerTransport>();
  return async (request) => {
    const id = request.headers.get("mcp-session-id");
    if (id) return sessions.get(id)?.handleRequest(request) ?? new Response(null, { status: 404 });
    const transport: WebStandardStreamableHTTPServerTransport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      enableJsonResponse: true,
      onsessioninitialized: (opened) => void sessions.set(opened, transport),
      onsessionclosed: (closed) => void sessions.delete(closed),
    });
    const server = new McpServer({ name: "Demo support assistant", version: "1" });
    const tool = { description: "Answers a customer's question.", inputSchema: z.object({ question: z.string() }) };
    server.registerTool("ask", tool, async ({ question }) => {
      const { answer } = await agent(question, transport.sessionId ?? "");
      return { content: [{ type: "text", text: answer }] };
    });
    await server.connect(transport);
    return transport.handleRequest(request);
  };
}
