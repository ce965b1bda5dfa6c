import type { ChatMessage, SpanToolCall } from "../../contracts/trace.ts";
import { asText, isJsonObject, type Json, type JsonObject } from "../../json.ts";
import { labelAt, listOf, objectOf, structured } from "./attributes.ts";

// Conventions pass on messages much as each provider or framework wrote them, so one reader takes all their shapes.

const ROLES = new Map(
  Object.entries({
    user: ["user", "human"],
    assistant: ["assistant", "ai", "aimessagechunk", "model", "chatbot"],
    system: ["system", "developer"],
    tool: ["tool", "function"],
  }).flatMap(([role, names]) => names.map((name) => [name, role] as const)),
);
const TOOL_CALL = /^(?:tool[_-]call|tool_use|server_tool_call|function_call)$/;
const TOOL_RESULT = /^(?:tool[_-]result|(?:server_)?tool_call_response)$/;
const THOUGHT = /reasoning|thinking/;

/** `undefined` unless the value is a list with a message in it. `role` is for those that state none. */
export function messagesOf(value: Json | undefined, role?: string): ChatMessage[] | undefined {
  const messages = listOf(structured(value)).flatMap((item) => messageOf(item, role) ?? []);
  return messages.length > 0 ? messages : undefined;
}

export function messageOf(value: Json | undefined, usualRole?: string): ChatMessage | null {
  // LangChain's ("user", "Hello").
  if (Array.isArray(value)) return messageOf({ role: value[0] ?? null, content: value[1] ?? null });
  const outer = objectOf(value);
  const message = [outer.message, outer.kwargs, outer.data].find(isJsonObject) ?? outer;
  const role = labelAt(message, "role")?.toLowerCase() ?? ROLES.get(labelAt(message, "type")?.toLowerCase() ?? "");
  const body = message.parts ?? message.contents ?? message.content ?? message.refusal ?? null;
  const listed = [...listOf(structured(message.tool_calls)), ...[message.function_call].filter(isJsonObject)];
  if (!(role ?? usualRole) || (body === null && listed.length === 0 && !message.role)) return null;

  const parts = (Array.isArray(body) ? body : [body]).map(partOf);
  const isOf = (type: RegExp) => (part: JsonObject) => type.test(labelAt(part, "type") ?? "");
  const results = parts.filter(isOf(TOOL_RESULT));
  // Anthropic sends the results of tools as the user's, and an agent's whole turn may hold them beside its answer.
  const isResult = role !== "assistant" && results.length > 0 && results.length === parts.length;
  const isSaid = (part: JsonObject): boolean => ![TOOL_CALL, TOOL_RESULT, THOUGHT].some((type) => isOf(type)(part));
  const texts = isResult ? results.map(resultOf) : parts.filter(isSaid).map(textOf);
  return {
    role: isResult ? "tool" : (ROLES.get(role ?? "") ?? role ?? (usualRole as string)),
    content: texts.filter(Boolean).join("\n"),
    tool_calls: [...listed, ...parts.filter(isOf(TOOL_CALL))].flatMap((call) => toolCallOf(call) ?? []),
  };
}

function partOf(part: Json): JsonObject {
  if (!isJsonObject(part)) return { text: part };
  if (isJsonObject(part.message_content)) return part.message_content;
  // Gemini and Bedrock name a part by the field that holds it.
  if (part.thought === true || part.reasoningContent) return { type: "reasoning" };
  const call = [part.toolUse, part.functionCall, part.function_call].find(isJsonObject);
  if (call) return { ...call, type: "tool_call" };
  const result = [part.toolResult, part.functionResponse, part.function_response].find(isJsonObject);
  if (result) return { ...result, type: "tool_result" };
  return "type" in part || "text" in part ? part : { text: JSON.stringify(part) };
}

function textOf(part: JsonObject): string {
  const type = labelAt(part, "type") ?? "text";
  if (!/text|refusal/.test(type)) return `[${labelAt(part, "modality") ?? type}]`;
  return asText(part.text ?? part.content ?? part.refusal ?? "");
}

function resultOf(part: JsonObject): string {
  return asText(part.response ?? part.result ?? objectOf(part.output).value ?? part.output ?? part.content ?? "");
}

export function toolCallOf(value: Json): SpanToolCall | null {
  const call = objectOf(objectOf(value).tool_call ?? value);
  const fields = { ...call, ...objectOf(call.function) };
  const name = labelAt(fields, "name", "toolName");
  if (!name) return null;
  const written = fields.arguments ?? fields.args ?? fields.input;
  return { name, arguments: structured(written), id: labelAt(fields, "call_id", "id", "toolCallId") };
}

export function said(role: string, content: string | undefined): ChatMessage[] {
  return content ? [{ role, content, tool_calls: [] }] : [];
}
