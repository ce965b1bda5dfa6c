import type { SpanType } from "../../contracts/trace.ts";
import type { JsonObject } from "../../json.ts";
import {
  amountAt,
  type Convention,
  flattenedList,
  labelAt,
  listOf,
  objectOf,
  structured,
  usageOf,
} from "./attributes.ts";
import { messagesOf, said } from "./messages.ts";
import { passagesOf } from "./values.ts";

const TYPES = new Map<string | undefined, SpanType>([
  ["LLM", "llm"],
  ["EMBEDDING", "embedding"],
  ["RETRIEVER", "retriever"],
  ["RERANKER", "retriever"],
  ["TOOL", "tool"],
  ["AGENT", "agent"],
  ["CHAIN", "chain"],
  ["GUARDRAIL", "guardrail"],
  ["EVALUATOR", "guardrail"],
]);

/** What the SDKs put in place of content that they were told to hide. */
const HIDDEN = "__REDACTED__";

export const openInference: Convention = ({ attributes }) => {
  const kind = labelAt(attributes, "openinference.span.kind")?.toUpperCase();
  const value = (key: string) => (attributes[key] === HIDDEN ? undefined : structured(attributes[key]));
  const input = value("input.value");
  if (!kind && !("llm.model_name" in attributes)) return { input, output: value("output.value") };
  const tool = labelAt(attributes, "tool.name");
  const [first] = listOf(listAt(attributes, "llm.prompts"));
  const prompt = typeof first === "string" ? first : labelAt(objectOf(objectOf(first).prompt), "text");
  const messages = (key: string, role?: string) =>
    messagesOf(listAt(attributes, key), role)?.filter(({ content }) => content !== HIDDEN);
  return {
    type: TYPES.get(kind),
    input,
    output: value("output.value"),
    input_messages:
      messages("llm.input_messages") ?? (prompt && input === undefined ? said("user", prompt) : undefined),
    output_messages: messages("llm.output_messages", "assistant"),
    passages: passagesOf(listAt(attributes, kind === "RERANKER" ? "reranker.output_documents" : "retrieval.documents")),
    tool: tool ? { name: tool, arguments: input, id: labelAt(attributes, "tool.id", "tool_call.id") } : undefined,
    model: labelAt(attributes, "llm.model_name", "embedding.model_name"),
    token_usage: usageOf(
      amountAt(attributes, "llm.token_count.prompt"),
      amountAt(attributes, "llm.token_count.completion"),
      amountAt(attributes, "llm.token_count.total"),
    ),
    cost_usd: amountAt(attributes, "llm.cost.total") ?? costInParts(attributes),
  };
};

function listAt(attributes: JsonObject, key: string): JsonObject[string] | undefined {
  return flattenedList(attributes, key) ?? attributes[key];
}

function costInParts(attributes: JsonObject): number | undefined {
  const [prompt, completion] = [amountAt(attributes, "llm.cost.prompt"), amountAt(attributes, "llm.cost.completion")];
  return (prompt ?? completion) === undefined ? undefined : (prompt ?? 0) + (completion ?? 0);
}
