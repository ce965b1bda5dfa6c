import * as z from "zod";
import { idSchema } from "./common.ts";
import { totalSchema } from "./figures.ts";
import { scoringSchema } from "./verdict.ts";

const countSchema = z.int().min(0).max(1_000_000);

/** A case's attempts, reduced to what a later run is compared with. */
export const caseRecordSchema = z.object({
  id: z.string().min(1).max(2000),
  content_hash: z.string().max(200),
  /** Results of the run's own repeats. */
  passed: countSchema,
  failed: countSchema,
  errored: countSchema,
  extra_passed: countSchema,
  extra_failed: countSchema,
  /** Each evaluator's mean over the repeats, in the order of `scoring.evaluators`. */
  values: z.array(z.number().min(0).max(1).nullable()),
});
export type CaseRecord = z.infer<typeof caseRecordSchema>;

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
    cases: z.object({ passed: z.number(), reliable: z.number(), flaky: z.number() }).nullable(),
  })
  .meta({ id: "Baseline" });
export type Baseline = z.infer<typeof baselineSchema>;

export const approvalForecastSchema = z
  .object({
    /** False when the connector or the gate turns extra attempts off. */
    extra_attempts: z.boolean(),
    reliable_attempts: z.number(),
    /** Passing cases that would be asked again, and how many attempts that makes if none errors. */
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

export const approvalSchema = z.strictObject({ run: idSchema, extra_attempts: z.boolean().default(true) });
export type Approval = z.output<typeof approvalSchema>;
