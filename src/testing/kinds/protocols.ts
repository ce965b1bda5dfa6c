import { AsyncLocalStorage } from "node:async_hooks";
import { once } from "node:events";
import { createServer, type RequestListener, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import express from "express";
import { type WebSocket, WebSocketServer } from "ws";
import { a2aRouter, taskExecutor } from "../../../examples/assistant/protocols/a2a.ts";
import { agUiHandler } from "../../../examples/assistant/protocols/ag-ui.ts";
import type { Agent } from "../../../examples/assistant/protocols/agent.ts";
import { mcpHandler } from "../../../examples/assistant/protocols/mcp.ts";
import { chatOver } from "../../../examples/assistant/protocols/websocket.ts";
import { listenerOf } from "../../../examples/assistant/server.ts";
import type { ConnectorKind } from "../../core/contracts/connector.ts";
import type { StartSystem } from "./system.ts";

// The examples' servers, which the protocols' own SDKs make, with faults played beneath them.

export interface Served {
  url: string;
  close(): Promise<void>;
}

interface Line {
  authorization: string | undefined;
  disconnect(): void;
  refuse(): void;
}

export async function serve(listen: (url: string, server: Server) => RequestListener): Promise<Served> {
  const server = createServer({ keepAliveTimeout: 600_000 });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  server.on("request", listen(url, server));
  server.on("upgrade", (_, socket) => server.once("closing", () => socket.destroy())).setMaxListeners(0);
  return {
    url,
    async close() {
      server.close().closeAllConnections();
      server.emit("closing");
    },
  };
}

export async function serveSockets(connected: (socket: WebSocket, authorization?: string) => void): Promise<Served> {
  const { url, close } = await serve((_, server) => {
    new WebSocketServer({ server }).on("connection", (socket, { headers }) => connected(socket, headers.authorization));
    return (_request, response) => response.writeHead(426).end();
  });
  return { url: url.replace("http", "ws"), close };
}

function agentThat(behave: Parameters<StartSystem>[0], lineOf: () => Line): Agent {
  return async (input, conversation) => {
    const line = lineOf();
    const behaviour = await behave({ input, conversation, authorization: line.authorization });
    if (typeof behaviour === "string") return new Promise(behaviour === "disconnect" ? line.disconnect : line.refuse);
    if ("error" in behaviour) throw new Error(behaviour.error);
    return behaviour;
  };
}

function overHttp(kind: ConnectorKind, listen: (agent: Agent, url: string) => RequestListener): StartSystem {
  return async (behave) => {
    const current = new AsyncLocalStorage<ServerResponse>();
    const agent = agentThat(behave, () => {
      const response = current.getStore() as ServerResponse;
      return {
        authorization: response.req.headers.authorization,
        disconnect: () => response.destroy(),
        refuse: () => response.writeHead(429, { "retry-after": "0" }).end(),
      };
    });
    const { url, close } = await serve((address) => {
      const listener = listen(agent, address);
      return (request, response) => current.run(response, listener, request, response);
    });
    return { connector: { kind, url }, close };
  };
}

export const startA2aSystem = overHttp("a2a", (agent, url) => express().use(a2aRouter(url, taskExecutor(agent))));
export const startMcpSystem = overHttp("mcp", (agent) => listenerOf(mcpHandler(agent)));
export const startAgUiSystem = overHttp("ag_ui", agUiHandler);

export const startWebSocketSystem: StartSystem = async (behave) => {
  const { url, close } = await serveSockets((socket, authorization) => {
    const disconnect = (): void => socket.send('{"type": "token", "text": "ok, in"}', () => socket.terminate());
    const line = { authorization, disconnect, refuse: () => socket.close(1013) };
    chatOver(
      socket,
      agentThat(behave, () => line),
    );
  });
  return { connector: { kind: "websocket", url, body: '{"message": "{{input}}"}' }, close };
};
