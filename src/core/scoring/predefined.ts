import type { EvaluatorDefinition } from "../contracts/evaluator.ts";

/** The whole extracted answer, or the number in it if only a unit follows. */
const FINAL_ANSWER = String.raw`(?s)^([-+]?\d[\d,.]*|.+)(?:\s*%|\s+\p{L}\S*)?$`;

/** The evaluators that folders of test definitions name without defining them, in terms of our own metrics. */
const PREDEFINED: EvaluatorDefinition[] = [
  { id: "two_pass", type: "regex", uses_pass2: true, extraction_regex: FINAL_ANSWER },
  {
    id: "two_pass_contains",
    type: "contains",
    uses_pass2: true,
    config: { include_expected: true, case_sensitive: false },
  },
  { id: "keyword", type: "keyword" },
  { id: "tool_call", type: "tool_correctness" },
  { id: "tool_call_chain", type: "tool_correctness", config: { mode: "ordered" } },
];

export function predefinedEvaluator(id: unknown): EvaluatorDefinition | undefined {
  return PREDEFINED.find((definition) => definition.id === id);
}
