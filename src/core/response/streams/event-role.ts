// What a JSON event of no known vendor is for, by the words that teams commonly choose.

import { fieldOf, isFields, numberOf, type Value } from "../../exact-json.ts";
import { errorText } from "../error-text.ts";

export const CLOSING_EVENTS = ["done", "end", "final", "complete", "completed", "result"];
export const FAILURES = ["error", "failed", "failure", "exception"];
export const THOUGHTS = ["reasoning", "thinking", "thought", "reasoning_delta", "thinking_delta"];
export const SOURCES = ["source", "sources", "citation", "citations", "context"];
const NOTES = `status progress step ping heartbeat log debug info
  start meta metadata title tool tool_call tool_use tool_start tool_end tool_result tool_output function_call
  suggestion suggestions keepalive keep_alive
  typing pong ack welcome greeting hello connected connection connection_ack ready session session_id system echo user user_message`.split(
  /\s+/,
);
const ASIDES = new Set([...THOUGHTS, ...SOURCES, ...NOTES]);
const ASIDE_KIND =
  /^(?:status|progress|typing|tool|thinking|reasoning|session|connection)_|_(?:received|ack|status|typing|thinking)$/;
const END_KIND =
  /^(?:(?:stream|message|response|turn|answer|chat|reply)_?)?(?:done|end(?:ed)?|final|completed?|finish(?:ed)?|stop)$|^(?:eos|eof|end_of_\w+|final_(?:answer|response))$/;
/** A tool or a step may fail, and the system still answer. */
const FAILED_KIND =
  /^(?!tool|step|function|retriev|search)(?:\w*_)?(?:error|failed|failure|exception)(?:_message|_event|_response)?$|^(?:unauthori[sz]ed|forbidden|rate_limit(?:ed|_exceeded))$/;
const FAILED_STATUS = /^(?:error|failed|failure|exception|cancell?ed|aborted|timeout)$/i;
const BUSY_STATUS = /^(?:processing|working|pending|running|in.progress|started|queued|received|accepted|connected)$/i;
const SILENT_STATUS = /^(?:thinking|typing|searching)$/i;
const USER = /^(?:user|you|human|client)$/i;
/** What Amazon's API Gateway sends on a socket in the system's place. */
const GATEWAY_FAILURE = /^(?:Forbidden|Internal server error|Endpoint request timed out|Too Many Requests)$/i;

const KIND_FIELDS = ["type", "event", "kind", "action"];
const SPEAKER_FIELDS = ["role", "sender", "from", "source", "author"];
const STEP_FIELDS = ["tool", "step", "node", "stage"];
/** `message` is not among them, since notes and errors have their words there too. */
const CONTENT_FIELDS = ["content", "delta", "token", "text", "chunk", "answer", "response", "reply", "output", "data"];

/** In snake case, however they were written. */
export function kindsOf(data: Value | undefined): string[] {
  const kinds: string[] = [];
  for (const field of namesAnswer(data) ? KIND_FIELDS.slice(0, 2) : KIND_FIELDS) {
    const kind = fieldOf(data, field);
    if (typeof kind !== "string" || kind.length > 60) continue;
    kinds.push(/[^a-z_]/.test(kind) ? kind.replace(/(?<=[a-z])(?=[A-Z])|[.: -]/g, "_").toLowerCase() : kind);
  }
  return kinds;
}

export function isAsideKind(kind: string): boolean {
  return ASIDES.has(kind) || ASIDE_KIND.test(kind);
}

export function isEndKind(kind: string): boolean {
  return END_KIND.test(kind.toLowerCase().replace(/[.: -]/g, "_"));
}

/** Thoughts, sources, notes of progress, and the question as it is sent back. */
export function isAside(data: Value | undefined): boolean {
  if (!isFields(data)) return false;
  if (data.thought === true || fieldOf(data.token, "special") === true) return true;
  if (SPEAKER_FIELDS.some((field) => matches(USER, data[field])) || fieldOf(data.message, "role") === "user")
    return true;
  if (namesAnswer(data)) return kindsOf(data).some((kind) => ASIDES.has(kind));
  if (kindsOf(data).some(isAsideKind) || matches(SILENT_STATUS, data.status)) return true;
  const isOfStep = data.status !== undefined && STEP_FIELDS.some((field) => data[field] !== undefined);
  return (isOfStep || isBusy(data)) && !hasContent(data);
}

/** It says that the system has more to do. */
export function isBusy(data: Value | undefined): boolean {
  return matches(BUSY_STATUS, fieldOf(data, "status"));
}

/** The reason, if the event says that there will be no whole answer. */
export function failureIn(data: Value | undefined): string | null {
  if (!isFields(data)) return null;
  const kinds = kindsOf(data);
  const code = numberOf(data.statusCode ?? data.status_code ?? data.status ?? data.code) ?? 0;
  const isRefusal = data.success === false || data.ok === false || (code >= 400 && code < 600);
  const outcomes = [data.status, data.finish_reason, data.reason];
  const hasFailed =
    kinds.some((kind) => FAILED_KIND.test(kind)) ||
    (kinds.some(isEndKind) && (isRefusal || outcomes.some((outcome) => matches(FAILED_STATUS, outcome)))) ||
    (isRefusal && Boolean(data.message ?? data.msg ?? data.detail) && !hasContent(data) && !isAside(data)) ||
    (data.connectionId !== undefined && matches(GATEWAY_FAILURE, data.message));
  return hasFailed ? errorText(data) : null;
}

/** Beside an answer, an `action` or a type such as `order_status` tells what the question was about. */
function namesAnswer(data: Value | undefined): boolean {
  return Boolean(fieldOf(data, "answer") ?? fieldOf(data, "reply"));
}

function hasContent(data: Value): boolean {
  return CONTENT_FIELDS.some((field) => fieldOf(data, field));
}

function matches(pattern: RegExp, value: Value | undefined): boolean {
  return typeof value === "string" && pattern.test(value);
}
