import * as z from "zod";

/** A figure with its 95% interval. `n` counts cases: repeats never increase it. */
export const estimateSchema = z
  .object({ value: z.number(), low: z.number(), high: z.number(), n: z.number() })
  .meta({ id: "Estimate" });
export type Estimate = z.infer<typeof estimateSchema>;

/** How a figure moved over the cases that two runs share. `delta` is candidate minus base, so negative is worse. */
export const changeSchema = z
  .object({
    pairs: z.number(),
    base: z.number(),
    candidate: z.number(),
    delta: z.number(),
    low: z.number(),
    high: z.number(),
    test: z.enum(["mcnemar", "paired_t", "sign"]),
    p_value: z.number(),
    /** After Holm's correction for the figures tested together. */
    p_adjusted: z.number(),
    significant: z.boolean(),
  })
  .meta({ id: "Change" });
export type Change = z.infer<typeof changeSchema>;

/** A sum over the results that reported the quantity. It is `null` when none did: unknown is not zero. */
export const totalSchema = z
  .object({ sum: z.number().nullable(), known: z.number(), unknown: z.number() })
  .meta({ id: "Total" });
export type Total = z.infer<typeof totalSchema>;

const latencySchema = z
  .object({ p50: estimateSchema, p90: estimateSchema, p95: estimateSchema, p99: estimateSchema, max: z.number() })
  .meta({ id: "Latency" });
export type Latency = z.infer<typeof latencySchema>;

const evaluatorFiguresSchema = z
  .object({
    id: z.string(),
    /** Results with a value, out of `coverage.results`. */
    scored: z.number(),
    mean: estimateSchema.nullable(),
    pass_rate: estimateSchema.nullable(),
    /** Results in each tenth from 0 to 1; the last tenth includes 1. */
    histogram: z.array(z.number()),
    /** Of the mean, from the baseline. */
    change: changeSchema.nullable(),
  })
  .meta({ id: "EvaluatorFigures" });
export type EvaluatorFigures = z.infer<typeof evaluatorFiguresSchema>;

/** What a run measured. Extra attempts are in none of it but `extra_attempts` and `cases.flaky`. */
export const figuresSchema = z
  .object({
    /** With repeats, a case passes if most of its scored results do. `flaky` overlaps the others. */
    cases: z.object({
      total: z.number(),
      passed: z.number(),
      failed: z.number(),
      errored: z.number(),
      unscored: z.number(),
      flaky: z.number(),
    }),
    coverage: z.object({
      results: z.number(),
      scored: z.number(),
      endpoint_errors: z.number(),
      /** Results with a score that errored. One that another evaluator failed is also `scored`. */
      judge_errors: z.number(),
      unscored: z.number(),
    }),
    pass_rate: estimateSchema.nullable(),
    /** Of the pass rate, from the baseline. */
    change: changeSchema.nullable(),
    evaluators: z.array(evaluatorFiguresSchema),
    /** The largest tags. */
    tags: z.array(z.object({ tag: z.string(), cases: z.number(), pass_rate: estimateSchema.nullable() })),
    tags_truncated: z.boolean(),
    latency_ms: latencySchema.nullable(),
    tokens: totalSchema,
    cost_usd: totalSchema,
    judge_cost_usd: totalSchema,
    extra_attempts: z.object({ count: z.number(), cost_usd: totalSchema, judge_cost_usd: totalSchema }),
  })
  .meta({ id: "Figures" });
export type Figures = z.infer<typeof figuresSchema>;

/** Reviewed scores of one evaluator, by who passed them. */
export const confusionSchema = z
  .object({ both_pass: z.number(), only_reviewer: z.number(), only_evaluator: z.number(), both_fail: z.number() })
  .meta({ id: "Confusion" });
export type Confusion = z.infer<typeof confusionSchema>;

export const agreementSchema = z
  .object({
    reviews: z.number(),
    confusion: confusionSchema,
    agreement: estimateSchema.nullable(),
    /** Cohen's kappa; `null` when both sides gave one and the same answer throughout. */
    kappa: z.number().nullable(),
    /** The share of scores that reviewers failed which the evaluator failed too. */
    failures_caught: estimateSchema.nullable(),
  })
  .meta({ id: "Agreement" });
export type Agreement = z.infer<typeof agreementSchema>;
