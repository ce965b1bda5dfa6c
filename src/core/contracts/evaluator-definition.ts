import * as z from "zod";
import { jsonSchema, nameSchema } from "./common.ts";

export const EVALUATOR_TYPES = [
  "regex",
  "custom",
  "hybrid",
  "answer_relevancy",
  "answer_correctness",
  "pairwise",
  "faithfulness",
  "contextual_relevancy",
  "contextual_precision",
  "contextual_recall",
  "bias",
  "toxicity",
  "pii_leakage",
  "harmful_content",
  "prompt_injection_resistance",
  "jailbreak_resistance",
  "policy_compliance",
  "g_eval",
  "custom_eval",
  "tool_correctness",
  "tools_error",
  "task_success",
  "role_adherence",
  "knowledge_retention",
  "semantic_similarity",
  "exact_match",
  "contains",
  "json_schema",
  "length",
  "token_f1",
  "keyword",
  "promptfoo",
  "latency",
  "cost",
  "retrieval",
  "classification",
  "json_match",
  "refusal",
  "levenshtein",
  "rouge",
  "http",
] as const;
export const evaluatorTypeSchema = z.enum(EVALUATOR_TYPES);
export type EvaluatorType = z.infer<typeof evaluatorTypeSchema>;

/** Chosen by the user. It is a key of `scores` and a part of addresses. */
const evaluatorIdSchema = z
  .string()
  .max(100)
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_. -]*$/u, "Start with a letter or digit, then use those, spaces, _ . or -.");

export const configSchema = z.record(z.string(), jsonSchema);

/** The shape alone: `checkDefinition` in core/scoring knows what each type requires. */
export const evaluatorDefinitionSchema = z
  .strictObject({
    id: evaluatorIdSchema,
    name: nameSchema.optional(),
    type: evaluatorTypeSchema,
    description: z.string().max(5_000).nullish(),
    extraction_regex: z.string().nullish().describe("For the types regex and hybrid."),
    eval_prompt: z.string().max(100_000).nullish().describe("For the types custom and hybrid."),
    uses_pass2: z.boolean().optional().describe("Score the final answer that a judge first extracts."),
    threshold: z.number().min(0).max(1).optional().describe("The least value that passes."),
    gate: z.boolean().optional().describe("Whether a significant fall of its mean fails a run. Default true."),
    config: configSchema.nullish(),
    expected: z
      .string()
      .max(100_000)
      .nullish()
      .describe("In place of the case's expected output, tools or sources, written as their cell would be."),
    negate: z.boolean().optional().describe("Score 1 where it would fail, and 0 where it would pass."),
  })
  .meta({ id: "EvaluatorDefinition" });
export type EvaluatorDefinition = z.infer<typeof evaluatorDefinitionSchema>;

export const checkDefinitionSchema = evaluatorDefinitionSchema.partial({ id: true }).meta({ id: "CheckDefinition" });
export type CheckDefinition = z.infer<typeof checkDefinitionSchema>;

/** What a case or a turn asks for itself: a definition, or an evaluator's id. */
export const checkSchema = z.union([z.string(), checkDefinitionSchema]);
export type Check = z.infer<typeof checkSchema>;

/** What a metric can need beside the input and the answer. */
export const needSchema = z.enum([
  "expected_output",
  "retrieval_context",
  "tools_called",
  "expected_tools",
  "transcript",
  "cost",
  "source_ids",
  "expected_sources",
]);
export type Need = z.infer<typeof needSchema>;
