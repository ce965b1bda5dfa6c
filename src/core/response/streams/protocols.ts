import { fieldOf, isFields, textOf, type Value } from "../../exact-json.ts";
import { joinTexts } from "../join-texts.ts";
import { a2aEvent } from "./a2a-event.ts";
import { among, type Dialect, typed } from "./dialect.ts";

const JSON_RPC_ERROR = { where: "@.jsonrpc && @.error", path: "error" };
const A2A_FAILED = ["failed", "rejected", "canceled", "cancelled", "auth-required"];

export const AG_UI: Dialect = {
  name: "ag_ui",
  signs: [typed("RUN_STARTED", "RUN_FINISHED", "RUN_ERROR", "TEXT_MESSAGE_CONTENT", "TEXT_MESSAGE_CHUNK")],
  text: [
    { ...typed("TEXT_MESSAGE_CONTENT", "TEXT_MESSAGE_CHUNK"), path: "delta", part: "messageId" },
    {
      where: "@.type=='MESSAGES_SNAPSHOT' && @.messages[-1].role=='assistant'",
      path: "messages[-1].content",
      mode: "fallback",
    },
    { ...typed("RUN_FINISHED"), path: "outcome.interrupts[*].message", mode: "fallback" },
    { ...typed("RUN_FINISHED"), path: "result", mode: "fallback" },
  ],
  partsApart: true,
  asides: [
    {
      where: "(@.type=='TEXT_MESSAGE_START' || @.type=='TEXT_MESSAGE_CHUNK') && @.role && @.role!='assistant'",
      part: "messageId",
    },
  ],
  reasoning: [
    {
      ...typed("REASONING_MESSAGE_CONTENT", "REASONING_MESSAGE_CHUNK", "THINKING_TEXT_MESSAGE_CONTENT"),
      path: "delta",
      part: "messageId",
    },
  ],
  tool_calls: [
    {
      ...typed("TOOL_CALL_START", "TOOL_CALL_ARGS", "TOOL_CALL_CHUNK"),
      id: "toolCallId",
      name: "toolCallName",
      arguments: "delta",
      mode: "append",
    },
  ],
  data: [{ ...typed("STATE_SNAPSHOT"), path: "snapshot" }],
  usage: [{ ...typed("RUN_FINISHED"), path: "usage[*]", mode: "add" }],
  model: [{ ...typed("RUN_FINISHED"), path: "usage[0].model" }],
  error: [typed("RUN_ERROR"), { ...among("outcome.type", "cancelled"), path: "outcome.type" }],
  end: [typed("RUN_FINISHED")],
};

const A2A_RESTING = among("state", "completed", "input-required").where;

export const A2A: Dialect = {
  name: "a2a",
  signs: [
    { where: "@.jsonrpc && (@.result.status.state || @.result.artifact.parts || @.result.parts)" },
    { where: "@.jsonrpc && (@.result.task.status || @.result.message.parts)" },
    { where: "@.result.statusUpdate.status || @.result.artifactUpdate.artifact" },
    { where: "@.task.contextId && @.task.status.state || @.statusUpdate.status || @.artifactUpdate.artifact" },
    { where: "@.contextId && @.status.state || @.message.messageId && @.message.role=='ROLE_AGENT'" },
  ],
  normalise: a2aEvent,
  text: [
    { where: "@.append==true", path: "made", part: "artifact" },
    { where: "@.kind=='artifact-update' && !@.append", path: "made", part: "artifact", mode: "replace" },
    { where: "@.kind=='status-update' && @.state=='input-required'", path: "said", part: "state", mode: "replace" },
    { where: "@.kind=='task' && @.state=='completed'", path: "made", mode: "fallback" },
    { where: `@.kind=='message' || @.kind=='status-update' && (${A2A_RESTING})`, path: "said", mode: "fallback" },
    { where: A2A_RESTING, path: "said", mode: "fallback" },
    { where: "@.kind=='task'", path: "made", mode: "fallback" },
    // Some agents stream their answer as the messages of a working task.
    { where: "@.state=='working'", path: "said", mode: "fallback" },
    { where: A2A_RESTING, path: "saidLast", mode: "fallback" },
  ],
  partsApart: true,
  error: [{ path: "error" }, { ...among("state", ...A2A_FAILED), path: "outcome" }],
  data: [{ path: "data" }],
  end: [{ where: `@.kind=='message' || ${A2A_RESTING}` }],
  // A task that is taken up again is first sent as it was left.
  unsure: [{ where: "@.kind=='task' && @.state=='input-required'" }],
};

const MCP_TEXT = "result.content[?(@.type=='text')].text";

export const MCP: Dialect = {
  name: "mcp",
  signs: [{ where: "@.jsonrpc && (@.result.content[0].type || @.result.structuredContent || @.result.isError)" }],
  normalise: mcpEvent,
  text: [{ path: "text" }],
  data: [{ path: "result.structuredContent" }],
  sources: [{ path: "result.content[?(@.type=='resource')].resource" }],
  error: [JSON_RPC_ERROR, { where: "@.result.isError==true", path: MCP_TEXT }],
  failureIn: requestOfClient,
  end: [{ where: "@.result" }],
};

/** The server would wait for our reply until the call timed out. */
function requestOfClient(data: Value): string | null {
  const method = fieldOf(data, "method");
  const isAsked = typeof method === "string" && /^(?:elicitation|sampling|roots)\//.test(method);
  return isAsked ? `The tool asked its client for something (${method}), which an evaluation cannot give.` : null;
}

/** A tool's text blocks, or else its structured result as JSON, or else the text of its resources. */
function mcpEvent(data: Value): Value {
  const result = fieldOf(data, "result");
  if (!isFields(data) || !isFields(result)) return data;
  const blocks = [result.content ?? []].flat();
  const textsOf = (items: (Value | undefined)[]): string[] =>
    items.flatMap((item) => fieldOf(item, "text") ?? []).map(textOf);
  const texts = [
    textsOf(blocks),
    result.structuredContent === undefined ? [] : [textOf(result.structuredContent)],
    textsOf(blocks.map((block) => fieldOf(block, "resource"))),
  ].find(({ length }) => length > 0);
  return { ...data, text: texts ? joinTexts(texts) : Array.isArray(result.content) && blocks.length === 0 ? "" : null };
}

export const PROTOCOL_DIALECTS: Dialect[] = [AG_UI, A2A, MCP];

/** For a reply that is read by other rules, since a protocol's own way of failing is never an answer. */
export const PROTOCOL_ERRORS = [
  JSON_RPC_ERROR,
  typed("RUN_ERROR"),
  { where: "@.result.isError==true", path: MCP_TEXT },
  { where: "(@.isError==true || @.is_error==true) && @.content", path: "content[*].text" },
  { where: `@.kind=='task' && (${among("status.state", ...A2A_FAILED).where})`, path: "status" },
  ...["result", "result.task", "result.statusUpdate"].map((at) => ({
    where: `@.jsonrpc && (${among(`${at}.status.state`, ...A2A_FAILED, "TASK_STATE_FAILED", "TASK_STATE_REJECTED", "TASK_STATE_CANCELED", "TASK_STATE_AUTH_REQUIRED").where})`,
    path: `${at}.status`,
  })),
];
