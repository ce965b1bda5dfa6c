import type { ChatMessage, SpanType } from "../../contracts/trace.ts";
import type { Json } from "../../json.ts";
import type { RawSpan } from "../span.ts";
import { amountAt, type Convention, deserialized, labelAt, structured, usageOf } from "./attributes.ts";
import { messageOf, messagesOf, said } from "./messages.ts";
import { passagesOf } from "./values.ts";

const TYPES = new Map<string | undefined, SpanType>([
  ["chat", "llm"],
  ["text_completion", "llm"],
  ["generate_content", "llm"],
  ["embeddings", "embedding"],
  ["retrieval", "retriever"],
  ["execute_tool", "tool"],
  ["invoke_agent", "agent"],
  ["invoke_workflow", "chain"],
]);

/** OpenTelemetry's own conventions for generative AI, and its general ones for sessions and users. */
export const genAi: Convention = (span) => {
  const { attributes } = span;
  // The same attributes may come on an event instead.
  const content = (key: string): Json | undefined =>
    attributes[key] ?? span.events.find((event) => key in event.attributes)?.attributes[key];
  const system = messageOf({ parts: structured(content("gen_ai.system_instructions")) ?? null }, "system");
  const asked = messagesOf(content("gen_ai.input.messages")) ?? messagesInEvents(span, PROMPT_EVENT);
  const tool = labelAt(attributes, "gen_ai.tool.name");
  const toolInput = structured(attributes["gen_ai.tool.call.arguments"]);
  return {
    type: TYPES.get(labelAt(attributes, "gen_ai.operation.name")),
    input: toolInput ?? attributes["gen_ai.retrieval.query.text"],
    output: deserialized(attributes["gen_ai.tool.call.result"]),
    input_messages: asked && [...said("system", system?.content), ...asked],
    output_messages: messagesOf(content("gen_ai.output.messages"), "assistant") ?? messagesInEvents(span, CHOICE_EVENT),
    passages: passagesOf(attributes["gen_ai.retrieval.documents"]),
    tool: tool ? { name: tool, arguments: toolInput, id: labelAt(attributes, "gen_ai.tool.call.id") } : undefined,
    model: labelAt(attributes, "gen_ai.response.model", "gen_ai.request.model"),
    token_usage: usageOf(
      amountAt(attributes, "gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens"),
      amountAt(attributes, "gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens"),
      amountAt(attributes, "gen_ai.usage.total_tokens", "llm.usage.total_tokens"),
    ),
    cost_usd: amountAt(attributes, "gen_ai.usage.cost"),
    session_id: labelAt(attributes, "session.id", "gen_ai.conversation.id"),
    user_id: labelAt(attributes, "user.id", "enduser.id"),
  };
};

const PROMPT_EVENT = /^gen_ai\.(\w+)\.message$/;
const CHOICE_EVENT = /^gen_ai\.choice$/;

/** Earlier versions of the conventions gave each message an event. */
function messagesInEvents({ events }: RawSpan, pattern: RegExp): ChatMessage[] | undefined {
  const messages = events.flatMap(({ name, attributes }) => {
    const match = pattern.exec(name);
    if (!match) return [];
    const role = match[1] ?? "assistant";
    const body = attributes.message ?? attributes.content ?? attributes["gen_ai.event.content"] ?? null;
    const parsed = structured(body) ?? null;
    const content = Array.isArray(parsed) ? parsed : body;
    return messageOf(parsed, role) ?? messageOf({ ...attributes, message: null, content }, role) ?? [];
  });
  return messages.length > 0 ? messages : undefined;
}
