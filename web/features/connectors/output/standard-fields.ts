import type { StandardField } from "../../../../src/core/contracts/connector.ts";

export const STANDARD_FIELD_WORDS: Record<StandardField, { label: string; hint: string; example: string }> = {
  actual_output: {
    label: "Actual output path",
    hint: "The answer that evaluators score.",
    example: "choices[0].message.content",
  },
  retrieval_context: {
    label: "Retrieval context path",
    hint: "The retrieved passages, as texts, for faithfulness and the contextual metrics. Left empty, the dataset's column is used.",
    example: "sources[*].text",
  },
  source_ids: {
    label: "Source ids path",
    hint: "The ids of what was retrieved, best first, to compare with each case's expected sources.",
    example: "sources[*].id",
  },
  tools_called: {
    label: "Tools called path",
    hint: "The names of the tools that were called, for the tool metrics.",
    example: "steps[*].tool.name",
  },
  reasoning: {
    label: "Reasoning path",
    hint: "What the model thought, kept apart from the answer. Left empty, think tags and the usual fields are read.",
    example: "thoughts",
  },
  token_usage: {
    label: "Token usage path",
    hint: "An object of token counts. Left empty, a top-level usage is read.",
    example: "usage",
  },
  system_prompt: {
    label: "System prompt path",
    hint: "If your system sends it back.",
    example: "debug.system_prompt",
  },
  model: {
    label: "Model path",
    hint: "The name that finds a price. By default the reply's own model, else its model_used.",
    example: "model",
  },
  trace: {
    label: "Trace path",
    hint: "Your pipeline's steps, shown one by one with each result.",
    example: "steps",
  },
};
