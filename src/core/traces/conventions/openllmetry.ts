import type { SpanType } from "../../contracts/trace.ts";
import type { Json } from "../../json.ts";
import { type Convention, deserialized, flattenedList, labelAt, listOf, objectOf } from "./attributes.ts";
import { messagesOf, said } from "./messages.ts";
import { passagesOf } from "./values.ts";

const TYPES = new Map<string | undefined, SpanType>([
  ["workflow", "chain"],
  ["task", "chain"],
  ["agent", "agent"],
  ["tool", "tool"],
  ["chat", "llm"],
  ["completion", "llm"],
  ["embedding", "embedding"],
]);

const PROPERTIES = "traceloop.association.properties";

/** Traceloop's. Its models and tokens, and in newer releases its messages, follow OpenTelemetry's conventions. */
export const openLlmetry: Convention = ({ attributes, events }) => {
  const found = events.filter(({ name }) => name === "db.query.result").map((event) => event.attributes);
  const passages = passagesOf(found.map((result) => result["db.query.result.document"] ?? null));
  const type = TYPES.get(labelAt(attributes, "traceloop.span.kind", "llm.request.type"));
  const input = argumentsOf(deserialized(attributes["traceloop.entity.input"]));
  const output = deserialized(attributes["traceloop.entity.output"]);
  const tool = type === "tool" ? labelAt(attributes, "traceloop.entity.name") : undefined;
  const messages = (key: string, role: string) => {
    // The first of OpenTelemetry's conventions had these on events.
    const holder = events.find((event) => key in event.attributes)?.attributes ?? attributes;
    const listed = messagesOf(flattenedList(attributes, key) ?? holder[key], role);
    return listed ?? (key in holder ? said(role, labelAt(holder, key)) : undefined);
  };
  return {
    type: passages?.length ? "retriever" : type,
    input,
    output: objectOf(output).outputs ?? output,
    input_messages: messages("gen_ai.prompt", "user"),
    output_messages: messages("gen_ai.completion", "assistant"),
    passages: passages?.length ? passages : undefined,
    tool: tool ? { name: tool, arguments: input } : undefined,
    session_id: labelAt(attributes, `${PROPERTIES}.session_id`, `${PROPERTIES}.chat_id`, `${PROPERTIES}.thread_id`),
    user_id: labelAt(attributes, `${PROPERTIES}.user_id`),
  };
};

/** A decorated function's call is recorded as `{ args, kwargs }`, and a chain's as `{ inputs }`. */
function argumentsOf(call: Json | undefined): Json | undefined {
  const { args, kwargs, inputs } = objectOf(call);
  if (args === undefined) return inputs ?? call;
  const positional = listOf(args);
  if (positional.length === 0) return kwargs;
  return positional.length === 1 && Object.keys(objectOf(kwargs)).length === 0 ? positional[0] : call;
}
