import type { Value } from "../../exact-json.ts";
import { among, type Dialect, ERROR_RULES, type TextRule } from "./dialect.ts";
import { CLOSING_EVENTS, FAILURES, failureIn, isAside, kindsOf, SOURCES, THOUGHTS } from "./event-role.ts";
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

function kindIn(kinds: string[]): string {
  return `${among("type", ...kinds).where} || ${among("event", ...kinds).where}`;
}

function isNoPiece(data: Value): boolean {
  return isAside(data) || kindsOf(data).some((kind) => CLOSING_EVENTS.includes(kind));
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

function fallbacks(paths: string[], unless: TextRule["unless"], event?: string[]): TextRule[] {
  return paths.map((path) => ({ event, unless, path, mode: "fallback" }));
}

const PIECES = fallbacks(TEXT_FIELDS, isNoPiece, TEXT_EVENTS);
const CLOSING_TEXT = fallbacks(TEXT_FIELDS.slice(0, -1), isAside, [...TEXT_EVENTS, ...CLOSING_EVENTS]);

/**
 * JSON events of no known vendor. The first of the usual field names that the stream has is its text. A closing
 * event often repeats the whole answer, so its text counts only when no other came.
 */
export const JSON_DIALECT: Dialect = {
  name: "json",
  text: [...PIECES, ...CLOSING_TEXT],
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
  failureIn,
};

const FRAME_FIELDS = ["result", "message", "message.text", "data.answer", "data.message", "payload.text"];

/** A socket's answer often comes as one frame, under a name that in a stream would hold a note of progress. */
export const FRAME_DIALECT: Dialect = {
  ...JSON_DIALECT,
  text: [
    ...PIECES,
    ...fallbacks(["reply", "data.token", "data.delta", "payload.content"], isNoPiece),
    ...CLOSING_TEXT,
    ...fallbacks(FRAME_FIELDS, isNoPiece),
    ...fallbacks(["reply", ...FRAME_FIELDS], isAside),
  ],
};

export const TEXT_DIALECT: Dialect = {
  name: "text",
  plain: true,
  text: [{ event: TEXT_EVENTS, path: "$" }],
  reasoning: [{ event: THOUGHTS, path: "$" }],
  error: ERRORS,
  failureIn,
};
