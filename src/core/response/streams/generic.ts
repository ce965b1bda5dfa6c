import type { Dialect } from "./dialect.ts";
import { ERROR_RULES } from "./vendors.ts";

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
const ASIDES =
  `reasoning thinking thought reasoning_delta thinking_delta status progress step ping heartbeat log debug info
  start meta metadata title tool tool_call tool_use tool_start tool_end tool_result tool_output function_call source sources
  citation citations context suggestion suggestions`.split(/\s+/);

function kindIn(kinds: string[]): string {
  const among = (field: string): string => `${field} && (${kinds.map((kind) => `${field}=='${kind}'`).join(" || ")})`;
  return `${among("@.type")} || ${among("@.event")}`;
}

const isAside = `${kindIn(ASIDES)} || @.thought==true || @.token.special==true`;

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
  "$",
];

const ERRORS = [...ERROR_RULES, { where: "@.event=='error' || @.status=='error' && !(@.type || @.event)" }];

/**
 * JSON events of no known vendor. The first of the usual field names that the stream has is its text. A closing
 * event often repeats the whole answer, so its text counts only when no other came.
 */
export const JSON_DIALECT: Dialect = {
  name: "json",
  text: [
    ...TEXT_FIELDS.map((path) => ({
      event: TEXT_EVENTS,
      where: `@${path === "$" ? "" : `.${path}`} && !(${isAside} || ${kindIn(CLOSING_EVENTS)})`,
      path,
      mode: "fallback" as const,
    })),
    ...TEXT_FIELDS.slice(0, -1).map((path) => ({
      event: [...TEXT_EVENTS, ...CLOSING_EVENTS],
      where: `@.${path} && !(${isAside})`,
      path,
      mode: "fallback" as const,
    })),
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

export const TEXT_DIALECT: Dialect = {
  name: "text",
  plain: true,
  text: [{ event: TEXT_EVENTS, path: "$" }],
  error: ERRORS,
};
