import { randomUUID } from "node:crypto";
import { AgentCard, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import { AgentEvent, type AgentExecutor, DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { agentCardHandler, jsonRpcHandler, restHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import express, { type Router } from "express";
import { type Agent, reasonOf, wordsOf } from "./agent.ts";

export interface A2aOptions {
  binding?: "JSONRPC" | "HTTP+JSON";
  version?: "1.0" | "0.3";
  streaming?: boolean;
}

/** Each turn is a task, whose artifact comes word by word. */
export function taskExecutor(agent: Agent): AgentExecutor {
  return {
    async execute({ taskId, contextId, userMessage }, bus) {
      const [{ content } = {}] = userMessage.parts;
      const outcome = await agent(String(content?.value), contextId).catch(reasonOf);
      bus.publish(AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: { state: "TASK_STATE_WORKING" } })));
      const failed = typeof outcome === "string";
      for (const [index, text] of (failed ? [] : wordsOf(outcome.answer)).entries()) {
        const piece = { taskId, contextId, artifact: { artifactId: "answer", parts: [{ text }] }, append: index > 0 };
        bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON(piece)));
      }
      const message = { messageId: randomUUID(), role: "ROLE_AGENT", parts: [{ text: outcome }] };
      const status = failed ? { state: "TASK_STATE_FAILED", message } : { state: "TASK_STATE_COMPLETED" };
      bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status })));
      bus.finished();
    },
    async cancelTask() {},
  };
}

/** The agent at `url`, with its card below that. */
export function a2aRouter(url: string, executor: AgentExecutor, options: A2aOptions = {}): Router {
  const { binding = "JSONRPC", version = "1.0", streaming = true } = options;
  const card = AgentCard.fromJSON({
    name: "Demo support assistant",
    description: "Answers questions about a made-up shop.",
    version: "1",
    supportedInterfaces: [{ url, protocolBinding: binding, protocolVersion: version }],
    capabilities: { streaming },
  });
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);
  const serving = {
    requestHandler,
    userBuilder: UserBuilder.noAuthentication,
    legacyCompat: { enabled: version === "0.3" },
  };
  return express
    .Router()
    .use("/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: requestHandler }))
    .use(binding === "JSONRPC" ? jsonRpcHandler(serving) : restHandler(serving));
}
