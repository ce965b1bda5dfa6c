import * as z from "zod";
import { tokenUsageSchema } from "./answer.ts";
import { jsonSchema } from "./common.ts";

export const scoreStatusSchema = z.enum(["passed", "failed", "errored", "skipped"]);
export type ScoreStatus = z.infer<typeof scoreStatusSchema>;

export const resultStatusSchema = z.enum(["passed", "failed", "errored", "unscored"]);
export type ResultStatus = z.infer<typeof resultStatusSchema>;

export const judgeCallSchema = z
  .object({
    system: z.string().optional(),
    prompt: z.string(),
    reply: z.string(),
    model: z.string(),
    token_usage: tokenUsageSchema.nullable(),
    cost_usd: z.number().nullable(),
    cached: z.boolean(),
    /** The evaluator that asked the same question, whose score has the call's tokens and cost. */
    shared_with: z.string().optional(),
  })
  .meta({ id: "JudgeCall" });
export type JudgeCall = z.infer<typeof judgeCallSchema>;

export const reviewSchema = z
  .object({
    status: z.enum(["passed", "failed"]),
    note: z.string(),
    reviewer: z.string(),
    reviewed_at: z.string(),
    /** What the evaluator had said. The score's own `status` and `value` follow the review. */
    machine: z.object({ status: scoreStatusSchema, value: z.number().nullable() }),
    /** A hash of the case, the evaluator and the answer. The review holds wherever those are the same. */
    key: z.string().optional(),
    /** It was made on another attempt that had the same answer. */
    inherited: z.boolean().optional(),
  })
  .meta({ id: "Review" });
export type Review = z.infer<typeof reviewSchema>;
export type ReviewDecision = Pick<Review, "status" | "note" | "reviewer" | "reviewed_at">;

export const scoreSchema = z
  .object({
    status: scoreStatusSchema,
    /** From 0 to 1, high is good. `null` when errored or skipped: a fault never becomes a score. */
    value: z.number().nullable(),
    reason: z.string(),
    /** Why it errored. */
    code: z.string().optional(),
    /** The inputs for want of which it was skipped. */
    missing: z.array(z.string()).optional(),
    /** The metric's working, such as claims and their verdicts. */
    details: jsonSchema.optional(),
    judge_calls: z.array(judgeCallSchema).optional(),
    review: reviewSchema.optional(),
  })
  .meta({ id: "Score" });
export type Score = z.infer<typeof scoreSchema>;
