import { isJsonObject, type Json, type JsonObject } from "../../json.ts";
import { splitReasoning } from "../../response/reasoning-tags.ts";
import { badCell } from "../cells/cell-error.ts";
import { nestedValue } from "../columns/nested-column.ts";

/** A recorded conversation, as a case needs it. */
export interface Chat {
  turns: string[];
  /** One for each turn; empty where the assistant's is not recorded. */
  answers: string[];
  toolCalls: Json[];
  systemPrompt: string;
}

const ROLES: [role: "user" | "assistant" | "system" | "tool", names: RegExp][] = [
  ["user", /^(?:user|human|prompter|customer)$/i],
  ["assistant", /^(?:assistant|gpt|chatgpt|bard|bing|ai|bot|model)$/i],
  ["system", /^(?:system|developer)$/i],
  ["tool", /^(?:tool|function|function_call|observation|ipython)$/i],
];

/** Whether this is a list of messages as OpenAI, Anthropic, Gemini, ShareGPT or Ragas write them. */
export function isChat(value: Json): value is JsonObject[] {
  const isMessage = (item: Json): boolean => isJsonObject(item) && typeof speakerOf(item) === "string";
  return Array.isArray(value) && value.every(isJsonObject) && value.some(isMessage);
}

export function readChat(messages: JsonObject[]): Chat {
  const chat: Chat = { turns: [], answers: [], toolCalls: [], systemPrompt: "" };
  for (const message of messages) {
    const speaker = String(speakerOf(message) ?? "").trim();
    const [role] = ROLES.find(([, names]) => names.test(speaker)) ?? [];
    if (!role) throw badCell(speaker, "is not a role. Write user, assistant, system or tool.");
    const called = /^function_call$/i.test(speaker) ? nestedValue(message.value) : undefined;
    if (called && typeof called === "object") chat.toolCalls.push(...[called].flat().map(toolCallOf));
    if (role === "tool") continue;
    const parts = [message.content ?? message.value ?? message.parts ?? []].flat();
    const text = parts.flatMap((part) => textOfPart(part, role === "user")).join("\n");
    if (role === "system") {
      chat.systemPrompt += chat.systemPrompt ? `\n\n${text}` : text;
    } else if (role === "user" && !parts.some(isToolResult)) {
      chat.turns.push(text);
      chat.answers.push("");
    } else if (role === "assistant" && chat.turns.length > 0 && message.weight !== 0) {
      // What is said before a tool call is not the answer, and a weight of 0 marks a reply as not one to learn from.
      const { answer } = splitReasoning(text);
      if (answer) chat.answers[chat.turns.length - 1] = answer;
      for (const call of [message.tool_calls ?? message.function_call ?? [], parts.filter(isToolUse)].flat()) {
        chat.toolCalls.push(toolCallOf(call));
      }
    }
  }
  if (chat.turns.length === 0) throw badCell(messages, "has no message from the user.");
  return chat;
}

function speakerOf({ role, from, type, content }: JsonObject): Json | undefined {
  return role ?? from ?? (content !== undefined && /^(?:human|ai|tool|system)$/.test(String(type)) ? type : undefined);
}

function textOfPart(part: Json, isSent: boolean): string[] {
  if (!isJsonObject(part)) return [String(part)];
  if (typeof part.text === "string") return [part.text];
  if (!isSent || isToolResult(part)) return [];
  throw badCell(part, "is not text. Put a picture or a document in a file column.");
}

function isToolUse(part: Json): boolean {
  return isJsonObject(part) && part.type === "tool_use";
}

function isToolResult(part: Json): boolean {
  return isJsonObject(part) && (part.type === "tool_result" || "functionResponse" in part);
}

function toolCallOf(item: Json): Json {
  const call = isJsonObject(item) && isJsonObject(item.function) ? item.function : item;
  if (!isJsonObject(call)) return call;
  return { name: call.name ?? null, arguments: nestedValue(call.arguments ?? call.input ?? call.args) || {} };
}
