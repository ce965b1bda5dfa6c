import * as z from "zod";
import { failureSchema, idSchema, pageQuerySchema } from "./common.ts";
import { agreementSchema, changeSchema, estimateSchema, totalSchema } from "./figures.ts";
import { resultStatusSchema, scoreStatusSchema } from "./score.ts";
import { caseGroupSchema, groupCountsSchema, verdictOutcomeSchema, verdictSchema } from "./verdict.ts";

export const comparisonRequestSchema = z.strictObject({
  /** A run, or a baseline. */
  base: idSchema,
  candidate: idSchema,
});

export const comparisonRefSchema = z
  .object({ id: z.string(), base_id: z.string(), candidate_id: z.string(), created_at: z.string() })
  .meta({ id: "ComparisonRef" });
export type ComparisonRef = z.infer<typeof comparisonRefSchema>;

const comparedSideSchema = z
  .object({
    /** `run_id` and `number` are null for a baseline that has no run in this store. */
    run_id: z.string().nullable(),
    number: z.number().nullable(),
    suite: z.string(),
    created_at: z.string(),
    labels: z.record(z.string(), z.string()),
    /** Whether it is its suite's baseline now. */
    approved: z.boolean(),
  })
  .meta({ id: "ComparedSide" });
export type ComparedSide = z.infer<typeof comparedSideSchema>;

/** A setting that differs between two runs. `null` means that it is absent on that side. */
const differenceSchema = z
  .object({
    kind: z.enum(["label", "variable", "connector", "dataset", "evaluator", "judge", "setting"]),
    name: z.string(),
    base: z.string().nullable(),
    candidate: z.string().nullable(),
  })
  .meta({ id: "Difference" });
export type Difference = z.infer<typeof differenceSchema>;

const incomparableSchema = z.enum(["added", "removed", "edited", "errored", "unscored"]);
export type Incomparable = z.infer<typeof incomparableSchema>;

const pairedFiguresSchema = z.object({
  /** Cases that were sent alike and were scored on both sides. */
  pairs: z.number(),
  /** Pairs that went from pass to fail, and back, flaky or not: the counts that the test uses. */
  broke: z.number(),
  fixed: z.number(),
  /** Of the pass rate, two-sided and unadjusted. It is 1 when there are no pairs. */
  p_value: z.number(),
  direction: z.enum(["worse", "better", "no_clear_change"]),
  pass_rate: changeSchema.nullable(),
  groups: groupCountsSchema,
  not_comparable: z.record(incomparableSchema, z.number()),
  /** The evaluators that both sides have. `redefined` ones changed in between, so their values may not compare. */
  evaluators: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      gated: z.boolean(),
      redefined: z.boolean(),
      change: changeSchema.nullable(),
    }),
  ),
  tags: z.array(z.object({ tag: z.string(), broke: z.number(), fixed: z.number(), pass_rate: changeSchema })),
  tags_truncated: z.boolean(),
});
export type PairedFigures = z.infer<typeof pairedFiguresSchema>;

export const comparisonSchema = comparisonRefSchema
  .extend({
    ...pairedFiguresSchema.shape,
    /** Cases with a watched check that now always fails. They fail a run even when `direction` shows no clear change. */
    confirmed: z.number(),
    base: comparedSideSchema,
    candidate: comparedSideSchema,
    /** The candidate's own verdict, if it was judged against this base. */
    verdict: verdictSchema.pick({ outcome: true, reasons: true }).nullable(),
    /** Whether a score on either side follows a review. */
    reviewed: z.boolean(),
    differences: z.array(differenceSchema),
    warnings: z.array(z.string()),
  })
  .meta({ id: "Comparison" });
export type Comparison = z.infer<typeof comparisonSchema>;

const comparedAnswerSchema = z
  .object({
    status: resultStatusSchema,
    /** Attempts seen to pass and to fail, extra ones included. */
    passes: z.number(),
    failures: z.number(),
    /** Each evaluator's mean over the repeats. */
    values: z.record(z.string(), z.number().nullable()),
    /** Of a repeat that has the case's status. `null` if there was none, or the side has no run. */
    actual_output: z.string().nullable(),
    truncated: z.boolean(),
    error: failureSchema.nullable(),
    /** Where to read all of that repeat. */
    result: z.object({ run_id: z.string(), id: z.number() }).nullable(),
    /** By evaluator, the scores of that repeat that a person has passed or failed, with what the evaluator had said. */
    reviews: z.record(z.string(), z.object({ status: scoreStatusSchema, machine: scoreStatusSchema })),
  })
  .meta({ id: "ComparedAnswer" });
export type ComparedAnswer = z.infer<typeof comparedAnswerSchema>;

export const comparedCaseSchema = z
  .object({
    case_id: z.string(),
    group: caseGroupSchema,
    not_comparable: incomparableSchema.nullable(),
    /** A check that the base watches failed so many times in a row that bad luck does not explain it. */
    confirmed: z.boolean(),
    critical: z.boolean(),
    tags: z.array(z.string()),
    input: z.string().nullable(),
    base: comparedAnswerSchema.nullable(),
    candidate: comparedAnswerSchema.nullable(),
  })
  .meta({ id: "ComparedCase" });
export type ComparedCase = z.infer<typeof comparedCaseSchema>;

export const comparedCaseQuerySchema = pageQuerySchema.extend({
  limit: z.coerce.number<number>().int().min(1).max(200).default(50),
  offset: z.coerce.number<number>().int().min(0).default(0).describe("Cases to skip, in place of a cursor."),
  group: caseGroupSchema.optional(),
  tag: z.string().optional(),
  case_id: z.string().optional(),
  search: z
    .string()
    .max(200)
    .optional()
    .describe("A part of the case's id or of the start of its input, in any letter case."),
});
export type ComparedCaseQuery = z.output<typeof comparedCaseQuerySchema>;

const runPointSchema = z.object({
  run_id: z.string(),
  number: z.number(),
  created_at: z.string(),
  labels: z.record(z.string(), z.string()),
});

export const caseHistoryEntrySchema = runPointSchema
  .extend({
    /** `null` when the run did not ask the case. */
    status: resultStatusSchema.nullable(),
    flaky: z.boolean(),
    /** Its content differs from that in the run whose history this is. */
    edited: z.boolean(),
    attempts: z.array(z.object({ status: resultStatusSchema, extra: z.boolean() })),
    values: z.record(z.string(), z.number().nullable()),
  })
  .meta({ id: "CaseHistoryEntry" });
export type CaseHistoryEntry = z.infer<typeof caseHistoryEntrySchema>;

const trendPointSchema = runPointSchema
  .extend({
    outcome: verdictOutcomeSchema,
    reason: z.string(),
    pass_rate: estimateSchema.nullable(),
    latency_p50_ms: z.number().nullable(),
    latency_p95_ms: z.number().nullable(),
    cost_usd: totalSchema,
    judge_cost_usd: totalSchema,
  })
  .meta({ id: "TrendPoint" });
export type TrendPoint = z.infer<typeof trendPointSchema>;

export const suiteOverviewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    baseline_id: z.string().nullable(),
    baseline_run_id: z.string().nullable(),
    /** The newest run, if it has not ended. */
    open_run: z.object({ id: z.string(), number: z.number(), status: z.string() }).nullable(),
    /** The latest runs that asked every case and have a verdict, oldest first. */
    trend: z.array(trendPointSchema),
  })
  .meta({ id: "SuiteOverview" });
export type SuiteOverview = z.infer<typeof suiteOverviewSchema>;

export const evaluatorAgreementSchema = agreementSchema
  .extend({
    evaluator_id: z.string(),
    /** Reviews count towards the definition that gave the score, so an edited evaluator starts afresh. */
    fingerprint: z.string(),
  })
  .meta({ id: "EvaluatorAgreement" });
export type EvaluatorAgreement = z.infer<typeof evaluatorAgreementSchema>;

/** Named by file extension; `xml` is JUnit. */
export const REPORT_FORMATS = ["json", "csv", "xml", "md", "html"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export const COMPARISON_FORMATS = ["json", "csv", "md", "html"] as const;
export type ComparisonFormat = (typeof COMPARISON_FORMATS)[number];

export const REPORT_CONTENT_TYPES: Record<ReportFormat, string> = {
  json: "application/json",
  csv: "text/csv",
  xml: "application/xml",
  md: "text/markdown",
  html: "text/html",
};
