import * as z from "zod";
import { failureSchema, idSchema, jsonSchema, timestampSchema } from "./common.ts";
import { scoringForecastSchema } from "./evaluator.ts";
import { confusionSchema } from "./figures.ts";
import { relayNameSchema } from "./relay.ts";
import { suiteDefinitionSchema, variablesSchema } from "./suite.ts";
import { figuresSchema, verdictSchema } from "./verdict.ts";

export const runStatusSchema = z.enum(["queued", "running", "paused", "completed", "cancelled"]);
export type RunStatus = z.infer<typeof runStatusSchema>;

export const labelsSchema = z
  .record(z.string().min(1).max(100), z.string().max(500))
  .refine((labels) => Object.keys(labels).length <= 50, "A run takes at most 50 labels.");

const selectionSchema = z
  .strictObject({
    cases: z.array(z.string()).min(1).max(10_000).optional().describe("Only the cases with these ids."),
    tags: z.array(z.string()).min(1).max(200).optional().describe("Only the cases with one of these tags."),
    limit: z.int().min(1).optional().describe("Only the first so many of those."),
  })
  .meta({ id: "Selection" });
export type Selection = z.infer<typeof selectionSchema>;

const saveSchema = z
  .boolean()
  .optional()
  .describe("Save the definition even over a suite that a schedule or trigger starts.");

const runRelaySchema = z.object({ name: z.string(), allow: z.array(z.string()) });
export type RunRelay = z.infer<typeof runRelaySchema>;

export const runRequestSchema = z.strictObject({
  relay: relayNameSchema.optional().describe("A relay that makes this run's calls. It needs an admin."),
  suite: z
    .union([idSchema, suiteDefinitionSchema])
    .describe("A suite's id or name, or a definition, which is saved by its name and then run."),
  save: saveSchema,
  ...selectionSchema.shape,
  labels: labelsSchema.optional(),
  variables: variablesSchema.optional().describe("Values for every case, in place of its columns."),
  baseline: idSchema.optional().describe("A baseline's id, in place of the suite's own."),
});
export type RunRequest = z.output<typeof runRequestSchema>;

export const rescoreRequestSchema = z.strictObject({
  suite: z
    .union([idSchema, suiteDefinitionSchema])
    .optional()
    .describe("Whose evaluators, judge and gate to use. By default the run's own suite."),
  save: saveSchema,
  approve: z.boolean().optional().describe("Make the new run the suite's baseline once it is scored. Needs an admin."),
  labels: labelsSchema.optional(),
  baseline: idSchema.optional(),
});
export type RescoreRequest = z.output<typeof rescoreRequestSchema>;

export const rescoreForecastSchema = z
  .object({
    /** Extra attempts are scored too. */
    answers: z.number(),
    /** At most, since the judge's cache may have some. */
    judge_calls: z.number(),
    summary: z.string(),
    warnings: z.array(z.string()),
  })
  .meta({ id: "RescoreForecast" });
export type RescoreForecast = z.infer<typeof rescoreForecastSchema>;

export const runForecastSchema = z
  .object({
    cases: z.number(),
    results: z.number(),
    /** Before retries, status requests and extra attempts. */
    endpoint_calls: z.number(),
    /** About how many it takes to tell flaky checks from broken ones, if nothing has changed. */
    extra_attempts: z.number(),
    ...scoringForecastSchema.shape,
  })
  .meta({ id: "RunForecast" });
export type RunForecast = z.infer<typeof runForecastSchema>;

export const countsSchema = z
  .object({ total: z.number(), passed: z.number(), failed: z.number(), errored: z.number(), unscored: z.number() })
  .meta({ id: "Counts" });
export type Counts = z.infer<typeof countsSchema>;

const evaluatorTallySchema = z
  .object({
    id: z.string(),
    name: z.string(),
    type: z.string(),
    threshold: z.number(),
    fingerprint: z.string(),
    scored: z.number(),
    passed: z.number(),
    errored: z.number(),
    skipped: z.number(),
    /** Of the scored results; `null` when there are none. */
    mean: z.number().nullable(),
    reviews: confusionSchema,
    /** Scores that follow a review, those that inherited one included. */
    reviewed: z.number().optional(),
  })
  .meta({ id: "EvaluatorTally" });
export type EvaluatorTally = z.infer<typeof evaluatorTallySchema>;

export function isReviewed({ reviewed, reviews }: EvaluatorTally): boolean {
  return Boolean(reviewed) || Object.values(reviews).some(Boolean);
}

export const runSchema = z
  .object({
    id: z.string(),
    /** Counts the project's runs from 1. */
    number: z.number(),
    status: runStatusSchema,
    pause_reason: failureSchema.nullable(),
    waiting: failureSchema.optional().describe("Why a running run makes no calls just now. It goes on by itself."),
    suite: z.object({ id: z.string(), name: z.string() }),
    /** `id` is null for a connector that the suite defines itself. */
    connector: z.object({
      id: z.string().nullable(),
      name: z.string(),
      logged: z.boolean().optional().describe("The answers came from the dataset"),
    }),
    dataset: z.object({ id: z.string(), name: z.string(), version: z.number() }),
    judge: z.object({ provider: z.string(), model: z.string(), fingerprint: z.string() }).nullable(),
    relay: runRelaySchema.optional().describe("The relay that was chosen for this run alone"),
    baseline_id: z.string().nullable(),
    /** The run whose stored answers this one scored anew. */
    rescored_from: z.string().nullable(),
    /** The experiment that it is a variant of. */
    experiment_id: z.string().optional(),
    selection: selectionSchema.nullable(),
    labels: z.record(z.string(), z.string()),
    variables: z.record(z.string(), jsonSchema),
    concurrency: z.number(),
    repeats: z.number(),
    /** Whether the connector may be asked beyond the repeats. */
    extra_attempts_allowed: z.boolean(),
    /** Extra attempts stay out of these. */
    counts: countsSchema,
    /** Results whose call failed, and results with a score that errored. */
    errors: z.object({ endpoint: z.number(), scoring: z.number() }),
    progress: z.object({
      done: z.number(),
      total: z.number(),
      extra_attempts: z.number(),
      /** While extra attempts are made: what for, and how many there are once those now planned are done. */
      asking: z.object({ purpose: z.enum(["approval", "confirmation"]), total: z.number() }).optional(),
      remaining_ms: z.number().nullable(),
    }),
    evaluators: z.array(evaluatorTallySchema),
    /** The cases' own checks, all together, if they have any. */
    checks: evaluatorTallySchema
      .pick({ scored: true, passed: true, errored: true, skipped: true, reviewed: true })
      .extend({ types: z.array(z.string()) })
      .optional(),
    /** Both are `null` until the run has completed. */
    verdict: verdictSchema.nullable(),
    figures: figuresSchema.nullable(),
    warnings: z.array(z.string()),
    /** Rises whenever finished results change: with a review, a retry or extra attempts. */
    revision: z.number(),
    started_by: z.object({ type: z.string(), name: z.string() }),
    created_at: timestampSchema,
    finished_at: timestampSchema.nullable(),
    /** When a review was last made or withdrawn. */
    reviewed_at: timestampSchema.optional(),
  })
  .meta({ id: "Run" });
export type Run = z.infer<typeof runSchema>;

/** What a run's live socket sends, on connecting and at most four times a second. */
export interface LiveMessage {
  type: "run";
  run: Run;
}
