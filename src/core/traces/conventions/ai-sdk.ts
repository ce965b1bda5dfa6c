import type { ChatMessage, SpanType } from "../../contracts/trace.ts";
import type { JsonObject } from "../../json.ts";
import {
  amountAt,
  type Convention,
  deserialized,
  labelAt,
  listOf,
  objectOf,
  structured,
  usageOf,
} from "./attributes.ts";
import { messagesOf, said, toolCallOf } from "./messages.ts";

/** Vercel's AI SDK, whose `ai.*` attributes were renamed between its versions. */
export const aiSdk: Convention = ({ name, attributes }) => {
  const operation = labelAt(attributes, "ai.operationId") ?? name;
  const context = (snake: string, camel: string): string | undefined => {
    const places = ["ai.telemetry.metadata", "ai.settings.context"];
    return labelAt(attributes, ...places.flatMap((place) => [`${place}.${camel}`, `${place}.${snake}`]));
  };
  if (!operation.startsWith("ai.") && !Object.keys(attributes).some((key) => key.startsWith("ai."))) return {};
  const tool = labelAt(attributes, "ai.toolCall.name");
  const input = structured(attributes["ai.toolCall.args"] ?? attributes["ai.toolCall.input"]);
  return {
    type: operation.startsWith("ai.") ? typeOf(operation) : undefined,
    input,
    output: deserialized(attributes["ai.toolCall.result"] ?? attributes["ai.toolCall.output"]),
    input_messages:
      messagesOf(attributes["ai.prompt.messages"]) ?? promptOf(objectOf(structured(attributes["ai.prompt"]))),
    output_messages: responseOf(attributes),
    tool: tool ? { name: tool, arguments: input, id: labelAt(attributes, "ai.toolCall.id") } : undefined,
    model: labelAt(attributes, "ai.response.model", "ai.model.id"),
    token_usage: usageOf(
      amountAt(attributes, "ai.usage.inputTokens", "ai.usage.promptTokens", "ai.usage.tokens"),
      amountAt(attributes, "ai.usage.outputTokens", "ai.usage.completionTokens"),
      amountAt(attributes, "ai.usage.totalTokens"),
    ),
    session_id: context("session_id", "sessionId"),
    user_id: context("user_id", "userId"),
  };
};

function typeOf(operation: string): SpanType {
  if (operation === "ai.toolCall") return "tool";
  if (operation.startsWith("ai.embed")) return "embedding";
  if (operation.startsWith("ai.rerank")) return "other";
  return /\.do(?:Generate|Stream)$/.test(operation) ? "llm" : "agent";
}

function promptOf(prompt: JsonObject): ChatMessage[] | undefined {
  const asked = messagesOf(prompt.messages ?? prompt.prompt) ?? said("user", labelAt(prompt, "prompt"));
  return asked.length > 0 ? [...said("system", labelAt(prompt, "system", "instructions")), ...asked] : undefined;
}

function responseOf(attributes: JsonObject): ChatMessage[] | undefined {
  const content = labelAt(attributes, "ai.response.text", "ai.response.object", "ai.result.text", "ai.result.object");
  const calls = listOf(structured(attributes["ai.response.toolCalls"] ?? attributes["ai.result.toolCalls"]));
  const tool_calls = calls.flatMap((call) => toolCallOf(call) ?? []);
  return content || tool_calls.length > 0 ? [{ role: "assistant", content: content ?? "", tool_calls }] : undefined;
}
