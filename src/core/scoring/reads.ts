import type { Need } from "../contracts/evaluator.ts";
import { fieldNamed } from "../datasets/columns/columns.ts";
import type { Json } from "../json.ts";
import type { CheckedEvaluator } from "./definition.ts";
import { fieldText } from "./named-fields.ts";
import { columnsOf } from "./placeholders.ts";
import { METRICS } from "./registry.ts";
import { fieldsOf, needsOf } from "./score.ts";
import { materialOf, type Subject } from "./subject.ts";

/** The standard columns that evaluators read. */
export const CASE_FIELDS = ["expected_output", "retrieval_context", "expected_tools", "expected_sources"] as const;

/** What it needs, and what it reads where that is there. */
export function inputsOf(evaluator: CheckedEvaluator): Need[] {
  return [...new Set([...needsOf(evaluator), ...(METRICS[evaluator.type].alsoReads ?? [])])];
}

/** The columns that an evaluator reads, beyond what is sent. */
export function caseFieldsOf(evaluator: CheckedEvaluator): string[] {
  const inputs = inputsOf(evaluator);
  const columns = columnsOf(evaluator).flatMap((name) => [name, fieldNamed(name) ?? name]);
  return [...new Set([...CASE_FIELDS.filter((field) => inputs.includes(field)), ...fieldsOf(evaluator), ...columns])];
}

/** All of a reply that an evaluator looks at. Where two replies agree in this, one review serves both. */
export function whatIsJudged(evaluator: CheckedEvaluator, subject: Subject): Json {
  const { answer, transcript } = subject;
  const inputs = inputsOf(evaluator);
  const material = materialOf(subject, answer.actual_output);
  return [
    answer.actual_output,
    transcript?.map(({ content }) => content) ?? null,
    inputs.includes("retrieval_context") ? material.passages : null,
    inputs.includes("tools_called") ? (material.toolCalls as Json) : null,
    inputs.includes("cost") ? answer.cost_usd : null,
    evaluator.type === "latency" ? answer.latency_ms : null,
    fieldsOf(evaluator).map((name) => fieldText(material, name)),
    inputs.includes("source_ids") ? (answer.source_ids ?? null) : null,
    evaluator.type === "refusal" && answer.refusal,
    answer.turns?.map((turn) => [
      inputs.includes("tools_called") && (turn?.tool_calls as Json),
      inputs.includes("source_ids") && (turn?.source_ids ?? null),
    ]) ?? null,
  ];
}
