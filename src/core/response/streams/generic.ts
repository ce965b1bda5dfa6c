import { fieldOf, type Value } from "../../exact-json.ts";
import { among, type Dialect, ERROR_RULES } from "./dialect.ts";
import { PROTOCOL_ERRORS } from "./protocols.ts";

export const TEXT_EVENTS = [
  "message",
  "token",
  "delta",
  "text_delta",
  "content_delta",
  "text",
  "content",
  "chunk",
  "data",
  "answer",
  "output",
  "response",
];
const CLOSING_EVENTS = ["done", "end", "final", "complete", "completed", "result"];
const FAILURES = ["error", "failed", "failure", "exception"];
const THOUGHTS = ["reasoning", "thinking", "thought", "reasoning_delta", "thinking_delta"];
const SOURCES = ["source", "sources", "citation", "citations", "context"];
const ASIDES = `status progress step ping heartbeat log debug info
  start meta metadata title tool tool_call tool_use tool_start tool_end tool_result tool_output function_call
  suggestion suggestions
  typing pong ack welcome greeting hello connected connection connection_ack ready session session_id system echo user_message`.split(
  /\s+/,
);

export const ASIDE_KINDS = new Set<unknown>([...THOUGHTS, ...SOURCES, ...ASIDES]);

function kindIn(kinds: string[]): string {
  return `${among("type", ...kinds).where} || ${among("event", ...kinds).where}`;
}

function kindsOf(data: Value): unknown[] {
  return [fieldOf(data, "type"), fieldOf(data, "event")];
}

function isAside(data: Value): boolean {
  const isMarked = fieldOf(data, "thought") === true || fieldOf(fieldOf(data, "token"), "special") === true;
  return isMarked || fieldOf(data, "role") === "user" || kindsOf(data).some((kind) => ASIDE_KINDS.has(kind));
}

const TEXT_FIELDS = [
  "content",
  "delta",
  "delta.content",
  "delta.text",
  "token",
  "token.text",
  "text",
  "chunk",
  "answer",
  "response",
  "message.content",
  "output",
  "data",
  "data.content",
  "data.text",
  "v",
  "$",
];

const ERRORS = [
  ...ERROR_RULES,
  ...PROTOCOL_ERRORS,
  { event: FAILURES },
  {
    where: `${kindIn(FAILURES)} || (${among("status", ...FAILURES).where}) && !(@.type || @.event || @.tool || @.step)`,
  },
  { where: "@.errors[0].message", path: "errors[0]" },
];

/**
 * JSON events of no known vendor. The first of the usual field names that the stream has is its text. A closing
 * event often repeats the whole answer, so its text counts only when no other came.
 */
export const JSON_DIALECT: Dialect = {
  name: "json",
  text: [
    ...TEXT_FIELDS.map((path) => ({
      event: TEXT_EVENTS,
      unless: (data: Value) => isAside(data) || kindsOf(data).some((kind) => CLOSING_EVENTS.includes(kind as string)),
      path,
      mode: "fallback" as const,
    })),
    ...TEXT_FIELDS.slice(0, -1).map((path) => ({
      event: [...TEXT_EVENTS, ...CLOSING_EVENTS],
      unless: isAside,
      path,
      mode: "fallback" as const,
    })),
  ],
  reasoning: [
    ...["reasoning", "reasoning_content", "thinking"].map((path) => ({ path, mode: "fallback" as const })),
    ...["content", "delta", "text", "data", "$"].flatMap((path) => [
      { event: THOUGHTS, path, mode: "fallback" as const },
      { where: `${kindIn(THOUGHTS)} || @.thought==true`, path, mode: "fallback" as const },
    ]),
  ],
  sources: [
    { path: "sources[*]" },
    { event: SOURCES, where: "@[0]", path: "[*]" },
    { where: `@.data[0] && (${kindIn(SOURCES)})`, path: "data[*]" },
  ],
  tool_calls: [
    { where: "@.type=='tool_call'", name: "name", arguments: "arguments" },
    { event: "tool_call", where: "!@.type", name: "name", arguments: "arguments" },
    { each: "tool_calls[*]", id: "id", name: "name", arguments: "arguments" },
  ],
  usage: [{ path: "usage" }],
  model: [{ path: "model" }],
  error: ERRORS,
};

/** A socket's answer often comes as one frame, under a name that in a stream would hold a note of progress. */
export const FRAME_DIALECT: Dialect = {
  ...JSON_DIALECT,
  text: [
    ...JSON_DIALECT.text,
    ...["reply", "result", "message", "message.text", "data.answer", "data.message", "payload.text"].map((path) => ({
      unless: isAside,
      path,
      mode: "fallback" as const,
    })),
  ],
};

export const TEXT_DIALECT: Dialect = {
  name: "text",
  plain: true,
  text: [{ event: TEXT_EVENTS, path: "$" }],
  reasoning: [{ event: THOUGHTS, path: "$" }],
  error: ERRORS,
};
