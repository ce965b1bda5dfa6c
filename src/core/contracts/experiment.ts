import * as z from "zod";
import { idSchema, pageQuerySchema, timestampSchema } from "./common.ts";
import type { EXPERIMENT_FORMATS } from "./constants.ts";
import { changeSchema, estimateSchema, totalSchema } from "./figures.ts";
import { countsSchema, runRequestSchema, runStatusSchema } from "./run.ts";
import { resultStatusSchema } from "./score.ts";
import { variantsSchema } from "./suite.ts";

export const experimentRequestSchema = runRequestSchema.extend({
  variants: variantsSchema.optional().describe("In place of the suite's own."),
});
export type ExperimentRequest = z.output<typeof experimentRequestSchema>;

export const experimentRefSchema = z
  .object({
    id: z.string(),
    suite: z.object({ id: z.string(), name: z.string() }),
    variants: z.array(z.object({ name: z.string(), run_id: z.string() })),
    started_by: z.string(),
    created_at: timestampSchema,
  })
  .meta({ id: "ExperimentRef" });
export type ExperimentRef = z.infer<typeof experimentRefSchema>;

const variantResultSchema = z
  .object({
    name: z.string(),
    run_id: z.string(),
    number: z.number(),
    status: runStatusSchema,
    counts: countsSchema,
    /** These are `null` until its run has completed. */
    pass_rate: estimateSchema.nullable(),
    latency_p50_ms: z.number().nullable(),
    cost_usd: totalSchema.nullable(),
    /** The variants that clearly beat it. */
    beaten_by: z.array(z.string()),
  })
  .meta({ id: "VariantResult" });
export type VariantResult = z.infer<typeof variantResultSchema>;

const variantPairSchema = z
  .object({
    base: z.string(),
    candidate: z.string(),
    /** Over the cases that both scored. `significant` allows for every pair and figure that was tested. */
    pass_rate: changeSchema.nullable(),
    evaluators: z.array(z.object({ id: z.string(), change: changeSchema.nullable() })),
  })
  .meta({ id: "VariantPair" });
export type VariantPair = z.infer<typeof variantPairSchema>;

export const experimentSchema = experimentRefSchema
  .extend({
    /** `completed` once every run has. Otherwise that of a run that is going, or else of one that stopped. */
    status: runStatusSchema,
    variants: z.array(variantResultSchema),
    /** Those that no other clearly beats. Empty while there is no result, and `summary` then says why. */
    best: z.array(z.string()),
    summary: z.string(),
    pairs: z.array(variantPairSchema),
    /** Cases that some variants pass and others do not. */
    disagreements: z.number(),
    warnings: z.array(z.string()),
  })
  .meta({ id: "Experiment" });
export type Experiment = z.infer<typeof experimentSchema>;

export const experimentCaseSchema = z
  .object({
    case_id: z.string(),
    input: z.string(),
    /** In the order of the variants. Texts are cut to 300 characters. */
    answers: z.array(z.object({ status: resultStatusSchema.nullable(), text: z.string().nullable() })),
  })
  .meta({ id: "ExperimentCase" });
export type ExperimentCase = z.infer<typeof experimentCaseSchema>;

export const experimentCaseQuerySchema = pageQuerySchema.extend({
  limit: z.coerce.number<number>().int().min(1).max(200).default(50),
  offset: z.coerce.number<number>().int().min(0).default(0).describe("Cases to skip, in place of a cursor."),
  only: z.enum(["disagreements"]).optional(),
});
export type ExperimentCaseQuery = z.output<typeof experimentCaseQuerySchema>;

export const experimentListQuerySchema = pageQuerySchema.extend({ suite: idSchema.optional() });

export type ExperimentFormat = (typeof EXPERIMENT_FORMATS)[number];
