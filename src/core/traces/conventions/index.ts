import type { SpanReading } from "../../contracts/trace.ts";
import type { RawSpan } from "../span.ts";
import { aiSdk } from "./ai-sdk.ts";
import type { Convention } from "./attributes.ts";
import { genAi } from "./genai.ts";
import { openInference } from "./openinference.ts";
import { openLlmetry } from "./openllmetry.ts";
import { passagesOf } from "./values.ts";

/** One span may follow several. For each field, the first that finds it decides. */
const CONVENTIONS: Convention[] = [openInference, aiSdk, genAi, openLlmetry];

export function readSpan(span: RawSpan): SpanReading {
  const readings = CONVENTIONS.map((read) => read(span));
  const found = <Key extends keyof SpanReading>(key: Key): SpanReading[Key] | undefined =>
    readings.find((reading) => reading[key] !== undefined)?.[key];
  const [model = null, tool = null, input = null, output = null] = [
    found("model"),
    found("tool"),
    found("input"),
    found("output"),
  ];
  const type = found("type") ?? (tool ? "tool" : model ? "llm" : "other");
  return {
    type,
    input,
    output,
    input_messages: found("input_messages") ?? [],
    output_messages: found("output_messages") ?? [],
    passages: found("passages") ?? (type === "retriever" ? passagesOf(output) : null) ?? null,
    tool: type === "tool" ? { name: span.name, ...tool, arguments: tool?.arguments ?? input ?? undefined } : null,
    model,
    token_usage: found("token_usage") ?? null,
    cost_usd: found("cost_usd") ?? span.cost ?? null,
    session_id: found("session_id") ?? null,
    user_id: found("user_id") ?? null,
  };
}
