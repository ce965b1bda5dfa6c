import * as z from "zod";
import { failureSchema, idSchema } from "./common.ts";
import { totalSchema } from "./figures.ts";
import { checkCountsSchema, scoringSchema } from "./verdict.ts";

const countSchema = z.int().min(0).max(1_000_000);
const hashSchema = z.string().max(200);
const valuesSchema = z.array(z.number().min(0).max(1).nullable());
const historySchema = z.string().regex(/^[pfse]{0,10000}$/, "Write each attempt as p, f, s or e.");

/** A case's attempts, reduced to what a later run is compared with. */
export const caseRecordSchema = z.object({
  id: z.string().min(1).max(2000),
  content_hash: hashSchema,
  /** Results of the run's own repeats. */
  passed: countSchema,
  failed: countSchema,
  errored: countSchema,
  extra_passed: countSchema,
  extra_failed: countSchema,
  /** Each evaluator's mean over the repeats, in the order of `scoring.evaluators`. */
  values: valuesSchema,
  // A baseline of release 0.1.0 has none of what follows.
  /** Each evaluator's attempts in order: passed, failed, skipped or errored. */
  checks: z.array(historySchema).optional(),
  /** The same for whether the endpoint answered. */
  answered: historySchema.optional(),
  repeats: countSchema.optional(),
  /** How many first attempts were made whatever their outcome, and so are a fair sample. */
  sample: countSchema.optional(),
  /** Each evaluator's mean over the sample, where that is not just its share of passes. */
  means: valuesSchema.optional(),
  sent: hashSchema.optional(),
  reads: z.array(hashSchema).optional(),
  latency_ms: z.number().min(0).optional(),
  cost_usd: z.number().min(0).optional(),
  /** The case's own checks, each with its id and attempts, by a hash of what it is and what it reads. */
  own: z.record(hashSchema, z.tuple([z.string().max(300), historySchema])).optional(),
  /** What its reply retrieved and called, and by which model, for finding why it breaks. Texts are hashed. */
  traits: z.array(z.string().max(2000)).max(1000).optional(),
  /** By the review's key. */
  reviews: z.record(hashSchema, z.enum(["passed", "failed"])).optional(),
});
export type CaseRecord = z.infer<typeof caseRecordSchema> & {
  /** In a store, the run that a later approval of some cases took it from. */
  run?: string;
};

export const BASELINE_FORMAT = "plumbline-baseline";
export const BASELINE_VERSION = 1;

/** Everything in a baseline file but its `cases`. It names nothing that exists only in one store. */
export const baselineHeaderSchema = z.object({
  suite: z.string().max(200),
  approved_at: z.string().max(50),
  labels: z.record(z.string(), z.string()),
  scoring: scoringSchema,
  /** False if they were declined or turned off; later runs then make none either. */
  extra_attempts: z.boolean(),
  reliable_attempts: z.int().min(1).max(1000),
  case_count: countSchema,
});
export type BaselineHeader = z.infer<typeof baselineHeaderSchema>;

export const baselineSchema = baselineHeaderSchema
  .extend({
    id: z.string(),
    /**
     * `pending` while its extra attempts are made, with the previous baseline still in force; then `active` until
     * `retired`. An `imported` one belongs to no suite and serves the runs that name it.
     */
    status: z.enum(["pending", "active", "retired", "imported"]),
    suite_id: z.string().nullable(),
    run_id: z.string().nullable(),
    approved_by: z.string(),
    /** `null` while pending. */
    cases: z
      .object({
        passed: z.number(),
        reliable: z.number(),
        flaky: z.number(),
        checks: checkCountsSchema.optional(),
        /** About how many extra attempts a run of an unchanged system takes. */
        usual_extra_attempts: z.number().optional(),
      })
      .nullable(),
    /** Runs other than `run_id` that some of its cases were accepted from. */
    updated_from: z.array(z.string()).optional(),
    /** What its approval gave up or could not learn. */
    warnings: z.array(z.string()).optional(),
    /** Why it never came into force. Retrying its run takes the approval up again. */
    failure: failureSchema.optional(),
  })
  .meta({ id: "Baseline" });
export type Baseline = z.infer<typeof baselineSchema>;

export const approvalForecastSchema = z
  .object({
    /** False when the connector or the gate turns extra attempts off, or the run may not call the endpoint. */
    extra_attempts: z.boolean(),
    reliable_attempts: z.number(),
    /** Cases that would be asked again, and how many attempts that makes if none proves flaky. */
    cases: z.number(),
    attempts: z.number(),
    /** Going by what the same cases took in the run. */
    cost_usd: totalSchema,
    judge_cost_usd: totalSchema,
    /** The forecast in words. */
    summary: z.string(),
    warnings: z.array(z.string()),
  })
  .meta({ id: "ApprovalForecast" });
export type ApprovalForecast = z.infer<typeof approvalForecastSchema>;

export const approvalSchema = z.strictObject({
  run: idSchema,
  extra_attempts: z.boolean().default(true),
  cases: z.array(z.string()).min(1).max(10_000).optional().describe("Change only the cases with these ids."),
  baseline: idSchema.optional().describe("An imported baseline to make a changed copy of, in place of the suite's."),
});
export type Approval = z.output<typeof approvalSchema>;
