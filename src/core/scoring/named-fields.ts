import { findColumn } from "../datasets/columns/columns.ts";
import { asText, type Json, type JsonObject } from "../json.ts";
import type { Material } from "./subject.ts";

/** Standard fields that need neither a column nor a path. */
export const UNMAPPED_FIELDS = [
  "input",
  "actual_output",
  "reasoning",
  "latency_ms",
  "model",
  "token_usage",
  "cost_usd",
];

export const FIELD_FIX = "Add a dataset column or a custom output field of that name.";

/** What `{{name}}` stands for: a custom output field, else a column, else a standard field. `null` if there is none. */
export function fieldText(material: Material, name: string): string | null {
  const { answer, case: scored } = material.subject;
  const column = Object.values(scored.variables)[findColumn(Object.keys(scored.variables), name)];
  const value = own(answer.custom, name) ?? (column === "" ? null : column) ?? own(standardFields(material), name);
  return value === null ? null : asText(value);
}

function own(values: JsonObject, name: string): Json {
  return Object.hasOwn(values, name) ? (values[name] ?? null) : null;
}

function standardFields({ input, answer: actual_output, expected, subject }: Material): JsonObject {
  const { answer, case: scored } = subject;
  const { token_usage, system_prompt, model, trace, latency_ms, cost_usd } = answer;
  return {
    input,
    actual_output,
    expected_output: expected || null,
    retrieval_context: answer.retrieval_context ?? scored.retrieval_context ?? null,
    tools_called: (answer.tool_calls as Json) ?? null,
    expected_tools: (scored.expected_tools as Json) ?? null,
    source_ids: answer.source_ids ?? null,
    expected_sources: scored.expected_sources ?? null,
    tags: scored.tags ?? null,
    reasoning: answer.reasoning ?? null,
    token_usage,
    system_prompt,
    model,
    trace,
    latency_ms,
    cost_usd,
  };
}
