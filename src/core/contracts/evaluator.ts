import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { answerSchema, messageSchema } from "./answer.ts";
import { caseSchema } from "./case.ts";
import { idSchema, jsonSchema, timestampSchema } from "./common.ts";
import { configSchema, evaluatorDefinitionSchema, evaluatorTypeSchema, needSchema } from "./evaluator-definition.ts";
import { judgeDefinitionSchema } from "./judge.ts";
import { etagSchema, usedBySchema } from "./record.ts";
import { judgeCallSchema, scoreSchema } from "./score.ts";

export {
  EVALUATOR_TYPES,
  type EvaluatorDefinition,
  type EvaluatorType,
  evaluatorDefinitionSchema,
  evaluatorTypeSchema,
  type Need,
} from "./evaluator-definition.ts";

/** The raw scores that count as 0 and as 1, and where they came from. */
const scaleSchema = z
  .object({ min: z.number(), max: z.number(), source: z.enum(["config", "prompt", "labels", "default"]) })
  .meta({ id: "Scale" });
export type Scale = z.infer<typeof scaleSchema>;

/** An evaluator as a run keeps it, with every default filled in. */
const frozenEvaluatorSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    type: evaluatorTypeSchema,
    threshold: z.number(),
    gate: z.boolean(),
    uses_pass2: z.boolean(),
    extraction_regex: z.string().nullable(),
    eval_prompt: z.string().nullable(),
    config: configSchema,
    expected: z.string().optional(),
    negate: z.boolean().optional(),
    /** For `http`: whose secrets it uses. */
    secret_holder: z.string().optional(),
    /** It is one of a case's `checks`, and of this turn from 1 if it has one. */
    of_case: z.object({ turn: z.number().optional() }).optional(),
    scale: scaleSchema.nullable(),
    /** Of the saved evaluator; `null` for one defined in the suite. */
    version: z.number().nullable(),
    /** The suite does not list it, so it scores only the cases whose `evaluator_id` names it. */
    named_cases_only: z.boolean(),
    /** Cases name other evaluators and none names this one, so it scores those cases too. */
    every_case: z.boolean().optional(),
    /** Changes exactly when scoring would, the judge aside. */
    fingerprint: z.string(),
  })
  .meta({ id: "FrozenEvaluator" });
export type FrozenEvaluator = z.infer<typeof frozenEvaluatorSchema>;

export const evaluatorSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    type: evaluatorTypeSchema,
    version: z.number(),
    definition: evaluatorDefinitionSchema,
    threshold: z.number(),
    scale: scaleSchema.nullable(),
    needs_judge: z.boolean(),
    /** As a run that starts now would record it. */
    fingerprint: z.string(),
    /** What a judge drafted from a g_eval's criteria, once it has. */
    drafted_steps: z.array(z.string()).nullable(),
    warnings: z.array(z.string()),
    created_at: timestampSchema,
    updated_at: timestampSchema,
    etag: etagSchema,
    used_by: usedBySchema,
  })
  .meta({ id: "Evaluator" });
export type Evaluator = z.infer<typeof evaluatorSchema>;

export const evaluatorVersionSchema = z
  .object({
    version: z.number(),
    definition: evaluatorDefinitionSchema,
    fingerprint: z.string(),
    created_by: z.string(),
    created_at: timestampSchema,
  })
  .meta({ id: "EvaluatorVersion" });
export type EvaluatorVersion = z.infer<typeof evaluatorVersionSchema>;

const configFieldSchema = z
  .object({
    name: z.string(),
    label: z.string(),
    description: z.string(),
    /** `list` is a list of texts; `json` is any JSON value; `parameters` are headers or query values. */
    kind: z.enum(["text", "long_text", "number", "boolean", "choice", "list", "json", "parameters"]),
    required: z.boolean(),
    default: jsonSchema.optional(),
    choices: z.array(z.string()).optional(),
  })
  .meta({ id: "ConfigField" });
export type ConfigField = z.infer<typeof configFieldSchema>;

export const catalogEntrySchema = z
  .object({
    type: evaluatorTypeSchema,
    name: z.string(),
    description: z.string(),
    category: z.enum(["custom", "answer", "retrieval", "safety", "agent", "conversation", "check"]),
    needs: z.array(needSchema),
    /** The kind of model that it asks. */
    judge: z.enum(["chat", "embedding"]).nullable(),
    threshold: z.number(),
    /** Of its prompt and arithmetic. */
    version: z.number(),
    /** The keys that it requires beside `config`. */
    definition_fields: z.array(z.enum(["extraction_regex", "eval_prompt"])),
    config_fields: z.array(configFieldSchema),
  })
  .meta({ id: "CatalogEntry" });
export type CatalogEntry = z.infer<typeof catalogEntrySchema>;

export const evaluatorTrialRequestSchema = z.strictObject({
  /** A saved evaluator's id or name, or a definition, which is not saved. */
  evaluator: z.union([idSchema, evaluatorDefinitionSchema]),
  /** A saved judge's id or name or, for an admin, a definition, which is not saved. */
  judge: z.union([idSchema, judgeDefinitionSchema]).optional(),
  /** Whole cases and answers, as results hold them, are accepted too. */
  case: caseSchema.partial().optional(),
  answer: answerSchema.partial().required({ actual_output: true }),
  transcript: z.array(messageSchema).nullish(),
});
export type EvaluatorTrialRequest = z.infer<typeof evaluatorTrialRequestSchema>;

export const evaluatorTrialSchema = z
  .object({
    score: scoreSchema,
    evaluator: frozenEvaluatorSchema,
    /** With `uses_pass2`, the final answer that was scored. */
    extracted: z.object({ text: z.string(), judge_calls: z.array(judgeCallSchema) }).nullable(),
    warnings: z.array(z.string()),
  })
  .meta({ id: "EvaluatorTrial" });
export type EvaluatorTrial = z.infer<typeof evaluatorTrialSchema>;

export const EVALUATORS_FILE_VERSION = 1;

export const evaluatorImportSchema = z.strictObject({
  /** Of the file format. */
  version: z.literal(EVALUATORS_FILE_VERSION, "This file was made by a newer Plumbline.").optional(),
  evaluators: z.array(evaluatorDefinitionSchema).max(LIMITS.savedEvaluators),
  /** Whether a definition whose id is taken becomes that evaluator's next version. If not, the import is refused. */
  replace: z.boolean().default(false),
});
export type EvaluatorImport = z.infer<typeof evaluatorImportSchema>;

export const scoringForecastSchema = z
  .object({
    evaluators: z.array(
      z.object({
        id: z.string(),
        /** The most cases that it can score; 0 when it has nothing to score. */
        cases: z.number(),
        /** What some or all of its cases lack. */
        missing: z.array(z.string()),
        judge_calls: z.number(),
      }),
    ),
    /** At most, over all repeats, before retries, second askings and the cache. */
    judge_calls: z.number(),
    warnings: z.array(z.string()),
  })
  .meta({ id: "ScoringForecast" });
export type ScoringForecast = z.infer<typeof scoringForecastSchema>;
