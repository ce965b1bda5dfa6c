import * as z from "zod";
import { answerSchema, exchangeSchema, messageSchema } from "./answer.ts";
import { caseSchema } from "./case.ts";
import { failureSchema, jsonSchema } from "./common.ts";
import { etagSchema } from "./record.ts";
import { judgeCallSchema, resultStatusSchema, reviewSchema, scoreSchema, scoreStatusSchema } from "./score.ts";

const identityShape = {
  /** Within its run. Results count from 0 in dataset order; extra attempts follow. */
  id: z.number(),
  case_id: z.string(),
  repeat: z.number(),
};

const rowStatusSchema = z.enum([...resultStatusSchema.options, "pending"]);
export type RowStatus = z.infer<typeof rowStatusSchema>;

/** How a simulated user saw the end of its conversation. Only evaluators pass or fail a result. */
const simulationSchema = z
  .object({ ending: z.enum(["goal_met", "gave_up", "max_turns"]), reason: z.string() })
  .meta({ id: "Simulation" });
export type Simulation = z.infer<typeof simulationSchema>;

/** A finished result, as reports give it. */
export const resultSchema = z
  .object({
    ...identityShape,
    input: jsonSchema,
    expected_output: z.string().nullable(),
    tags: z.array(z.string()),
    status: resultStatusSchema,
    ...answerSchema.shape,
    actual_output: z.string().nullable(),
    latency_ms: z.number().nullable(),
    retrieval_context: z.array(z.string()),
    retrieval_context_source: z.enum(["response", "dataset"]).nullable(),
    tools_called: z.array(z.string()),
    transcript: z.array(messageSchema).nullable(),
    simulation: simulationSchema.optional(),
    /** The final answer that a judge extracted for `uses_pass2`. */
    extracted: z.object({ text: z.string(), judge_calls: z.array(judgeCallSchema) }).nullable(),
    /** Why the endpoint gave no answer. */
    error: failureSchema.nullable(),
    scores: z.record(z.string(), scoreSchema),
  })
  .meta({ id: "Result" });
export type Result = z.infer<typeof resultSchema>;

const markSchema = z.object({ status: scoreStatusSchema, value: z.number().nullable(), reviewed: z.boolean() });

/** A line of a table, with previews in place of bodies. */
const resultRowSchema = z
  .object({
    ...identityShape,
    extra: z.boolean(),
    status: rowStatusSchema,
    input: z.string(),
    actual_output: z.string().nullable(),
    tags: z.array(z.string()),
    error: failureSchema.nullable(),
    latency_ms: z.number().nullable(),
    scores: z.record(z.string(), markSchema),
  })
  .meta({ id: "ResultRow" });
export type ResultRow = z.infer<typeof resultRowSchema>;

export const resultDetailSchema = resultSchema
  .extend({
    status: rowStatusSchema,
    extra: z.boolean(),
    case: caseSchema,
    answer: answerSchema.nullable(),
    /** Oldest first. Of a job's status requests, and of calls refused with 429, the last one. */
    exchanges: z.array(exchangeSchema),
    trace_ids: z.array(z.string()).describe("The traces that the system has sent of those requests."),
    /** Every repeat and extra attempt of this case in this run. */
    attempts: z.array(resultRowSchema),
  })
  .meta({ id: "ResultDetail" });
export type ResultDetail = z.infer<typeof resultDetailSchema>;

export const resultFilterSchema = z.object({
  status: z.enum([...rowStatusSchema.options, "scored", "endpoint_error", "scoring_error"]).optional(),
  evaluator: z.string().optional().describe("With score_status, or to sort by its value."),
  score_status: scoreStatusSchema.optional(),
  expected_label: z.string().optional().describe("With a classification as evaluator: a row of its matrix."),
  predicted_label: z.string().optional().describe("A column of it. Empty, the answers that give no label."),
  wrong_field: z.string().optional().describe("With a json_match as evaluator: a field that differs."),
  tag: z.string().optional(),
  case_id: z.string().optional(),
  search: z.string().max(200).optional().describe("Text in the case's id, input or answer."),
});
export type ResultFilter = z.infer<typeof resultFilterSchema>;

export const resultRowQuerySchema = resultFilterSchema.extend({
  sort: z.enum(["position", "latency", "value"]).default("position"),
  order: z.enum(["asc", "desc"]).default("asc"),
  offset: z.coerce.number<number>().int().min(0).default(0),
  limit: z.coerce.number<number>().int().min(1).max(500).default(100),
});
export type ResultRowQuery = z.output<typeof resultRowQuerySchema>;

export const resultRowsSchema = z.object({ total: z.number(), items: z.array(resultRowSchema) });
export type ResultRows = z.infer<typeof resultRowsSchema>;

export const scoreReviewSchema = z
  .object({ id: z.string(), review: reviewSchema.nullable(), etag: etagSchema })
  .meta({ id: "ScoreReview" });
export type ScoreReview = z.infer<typeof scoreReviewSchema>;

export const reviewRequestSchema = z.strictObject({
  status: z.enum(["passed", "failed"]),
  note: z.string().max(2_000).default(""),
});
export type ReviewRequest = z.output<typeof reviewRequestSchema>;
