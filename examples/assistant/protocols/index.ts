import express from "express";
import { WebSocketServer } from "ws";
import { CURRENT_RELEASE, type Memory, reply } from "../assistant.ts";
import { type Extension, listenerOf } from "../server.ts";
import { remember } from "../serving.ts";
import { a2aRouter, taskExecutor } from "./a2a.ts";
import { agUiHandler } from "./ag-ui.ts";
import type { Agent } from "./agent.ts";
import { mcpHandler } from "./mcp.ts";
import { chatOver } from "./websocket.ts";

/** The same assistant at /ws, /a2a, /mcp and /ag-ui. It needs the SDKs that a checkout installs. */
export const withProtocols: Extension = (server, url, others) => {
  const memories = new Map<string, Memory>();
  const agent: Agent = async (message, conversation) =>
    reply(CURRENT_RELEASE, message, memories.get(conversation) ?? remember(memories, conversation, {}));
  new WebSocketServer({ server, path: "/ws" }).on("connection", (socket) => chatOver(socket, agent));
  return express()
    .use("/a2a", a2aRouter(`${url}/a2a`, taskExecutor(agent)))
    .all("/mcp", listenerOf(mcpHandler(agent)))
    .post("/ag-ui", agUiHandler(agent))
    .use(others);
};
