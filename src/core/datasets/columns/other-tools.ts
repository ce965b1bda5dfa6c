/** By our name for a field, the names that Ragas has for it, today's first. */
const RAGAS_NAMES: Record<string, string[]> = {
  input: ["user_input"],
  expected_output: ["reference", "ground_truth", "ground_truths"],
  retrieval_context: ["retrieved_contexts", "contexts"],
  expected_tools: ["reference_tool_calls"],
  expected_sources: ["reference_context_ids"],
};

export function isRagasName(name: string): boolean {
  return Object.values(RAGAS_NAMES).some((names) => names.includes(name));
}

/** Among the keys of columns, the position of Ragas's column for a field, or -1. Elsewhere `reference` may be an order's. */
export function ragasColumn(field: string, names: string[]): number {
  const has = (name: string): boolean => names.includes(name);
  const isRagas = has("user_input") || (has("question") && ["contexts", "ground_truth", "ground_truths"].some(has));
  const name = isRagas ? RAGAS_NAMES[field]?.find(has) : undefined;
  return name === undefined ? -1 : names.indexOf(name);
}

/** The position of the passages that DeepEval joins with `|` in CSV and JSON Lines, or -1. */
export function joinedPassagesColumn(names: string[]): number {
  const isDeepEval = ["input", "actual_output", "context", "source_file"].every((name) => names.includes(name));
  return isDeepEval ? names.indexOf("retrieval_context") : -1;
}
