import * as z from "zod";
import type { ResultStatus, Review, ScoreStatus } from "./score.ts";

export { type Figures, figuresSchema } from "./figures.ts";

const shareSchema = z.number().min(0, "Give a share from 0 to 1.").max(1, "Give a share from 0 to 1: 90% is 0.9.");
const riseSchema = z.number().min(0, "Give a rise as a share of the baseline's figure: half as much again is 0.5.");

export const gateSchema = z
  .strictObject({
    /** Of cases. Left out: with no baseline every case must pass, and with one there is no minimum. */
    min_pass_rate: shareSchema.optional(),
    max_error_rate: shareSchema.default(0),
    /** A significant drop fails the run only if it is larger than this. */
    margin: shareSchema.default(0),
    extra_attempts: z.boolean().default(true),
    /** Passes that make a baseline's check watched. */
    reliable_attempts: z.int().min(1).max(20).default(4),
    /** Failures in a row that confirm a break. Left out: as many as rule out bad luck. */
    confirm_attempts: z.int().min(1).max(50).optional(),
    fail_on_inconclusive: z.boolean().default(true),
    /** Left out, a clear rise in latency or cost is reported and does not fail the run. */
    max_slowdown: riseSchema.optional(),
    max_cost_increase: riseSchema.optional(),
  })
  .meta({ id: "Gate" });
export type Gate = z.output<typeof gateSchema>;

export const CASE_GROUPS = ["broke", "fixed", "still_failing", "still_passing", "flaky", "not_comparable"] as const;
export const caseGroupSchema = z.enum(CASE_GROUPS);
export type CaseGroup = z.infer<typeof caseGroupSchema>;

/** Every case is in exactly one group. `flaky` takes those with mixed attempts within either run. */
export const groupCountsSchema = z.record(caseGroupSchema, z.number()).meta({ id: "GroupCounts" });
export type GroupCounts = z.infer<typeof groupCountsSchema>;

const reasonCodeSchema = z.enum([
  "unfinished",
  "scoring_changed",
  "baseline_missing",
  "critical_failed",
  "confirmed",
  "new_check_failed",
  "below_min_pass_rate",
  "too_many_errors",
  "nothing_scored",
  "significantly_worse",
  "slower",
  "costlier",
  "evaluator_scored_nothing",
  "unconfirmed",
  "not_checked",
  "nothing_comparable",
  "gate_met",
  "no_clear_change",
  "within_margin",
  "significantly_better",
]);
export type ReasonCode = z.infer<typeof reasonCodeSchema>;

export const verdictOutcomeSchema = z.enum(["pass", "fail", "inconclusive", "invalid"]);
export type VerdictOutcome = z.infer<typeof verdictOutcomeSchema>;

const brokenCheckSchema = z
  .object({
    case_id: z.string(),
    /** The start of the case's input. */
    input: z.string(),
    /** `null` is the check that the endpoint answers. */
    evaluator: z.string().nullable(),
    /** In the baseline. An `unproven` check passed all of too few attempts to be watched. */
    before: z.enum(["watched", "unproven", "new"]),
    /** Attempts in a row that did not pass. */
    failures: z.number(),
    confirmed: z.boolean(),
    /** Why it is not: too few attempts in the baseline, errors, an outage, or that it was not asked enough. */
    doubt: z.enum(["unproven", "errors", "outage", "unasked"]).nullable(),
  })
  .meta({ id: "BrokenCheck" });
export type BrokenCheck = z.infer<typeof brokenCheckSchema>;

/** Checks by how they did in a baseline. Each is one evaluator on one case, or that the endpoint answers a case. */
export const checkCountsSchema = z
  .object({ watched: z.number(), unproven: z.number(), flaky: z.number(), failing: z.number(), new: z.number() })
  .meta({ id: "CheckCounts" });
export type CheckCounts = z.infer<typeof checkCountsSchema>;

const causeSchema = z
  .object({
    /** A sentence, with its counts. */
    text: z.string(),
    /** The first 100 of the broken cases that it is true of. */
    case_ids: z.array(z.string()),
  })
  .meta({ id: "Cause" });
export type Cause = z.infer<typeof causeSchema>;

export const verdictSchema = z
  .object({
    outcome: verdictOutcomeSchema,
    /** Sentences, the weightiest first. */
    reasons: z.array(z.string()),
    /** A stable code for each reason, in the same order. */
    codes: z.array(reasonCodeSchema),
    warnings: z.array(z.string()),
    /** What a CI job should exit with: 0 passed, 1 failed, 3 no verdict. */
    exit_code: z.union([z.literal(0), z.literal(1), z.literal(3)]),
    /** Cases with a check that failed every attempt. This and the next two lists hold at most 100 ids. */
    confirmed: z.array(z.string()),
    /** Cases that broke and may or may not be flaky. */
    unconfirmed: z.array(z.string()),
    critical_failed: z.array(z.string()),
    /** `run_id` is null for a baseline that came from a file. */
    baseline: z.object({ id: z.string(), run_id: z.string().nullable(), updated: z.boolean().optional() }).nullable(),
    groups: groupCountsSchema.nullable(),
    /** The largest drop in pass rate that this many cases could have hidden. */
    hidden_drop: z.number().nullable(),
    /** What the cases that broke share and the others do not, the best supported first. */
    causes: z.array(causeSchema).optional(),
    /** Only a verdict against a baseline has this. */
    checks: checkCountsSchema
      .extend({
        /** What is watched and what is not, in words. */
        summary: z.string(),
        /** How many failed so often together that they confirm one another. */
        confirmed: z.number(),
        /** The first 100, confirmed ones first. */
        broken: z.array(brokenCheckSchema),
      })
      .optional(),
  })
  .meta({ id: "Verdict" });
export type Verdict = z.infer<typeof verdictSchema>;

/** One asking of a case, with reviews applied. */
export interface AttemptOutcome {
  /** Its result's. Later attempts have higher ones. */
  id: number;
  /** Asked for an approval or a confirmation, rather than as one of the run's repeats. */
  extra: boolean;
  status: ResultStatus;
  endpoint_error: boolean;
  /** `null` when the endpoint gave no answer. */
  latency_ms: number | null;
  cost_usd: number | null;
  /** 0 when no judge was asked, `null` when its price is unknown. */
  judge_cost_usd: number | null;
  /** The endpoint's total. */
  tokens: number | null;
  scores: Record<string, { status: ScoreStatus; value: number | null; review?: Review }>;
}

/** Hashes that pair a case with its baseline's when a column that nothing uses has changed its `content_hash`. */
export interface CaseIdentity {
  /** Of what the connector sends. */
  sent: string;
  /** Of what each of the run's evaluators reads; empty if it reads nothing but the answer. */
  reads: string[];
  /** The `content_hash` that the case would have without its unused columns. */
  used: string;
}

/** One of a case's own checks: the id of its score, and a hash of its definition and of what it reads. */
export interface OwnCheckKey {
  id: string;
  key: string;
}

/** All that figures, verdicts and comparisons need to know about a case in a run. */
export interface CaseOutcome {
  case_id: string;
  content_hash: string;
  /** Left out where no other version of the dataset is involved. */
  identity?: CaseIdentity;
  own?: OwnCheckKey[];
  /** The start of its input. */
  input: string;
  critical: boolean;
  tags: string[];
  /** Of a typical reply. Only a baseline's cases have them. */
  traits?: string[];
  /** Finished attempts only. */
  attempts: AttemptOutcome[];
}

/** Extra attempts to make before a run is concluded again. */
export interface Wave {
  purpose: "approval" | "confirmation";
  attempts: [caseId: string, count: number][];
}

/** What decides whether two runs were scored alike. */
export const scoringSchema = z
  .object({
    evaluators: z
      .array(
        z.object({
          id: z.string().max(200),
          fingerprint: z.string().max(200),
          /** Of our own scoring code, which corrections raise. Left out, it is 0. */
          revision: z.int().min(0).optional(),
        }),
      )
      .max(1000),
    /** The judge's fingerprint. */
    judge: z.string().max(200).nullable(),
  })
  .meta({ id: "Scoring" });
export type Scoring = z.infer<typeof scoringSchema>;

/** The baseline that a run was started against. */
export interface FrozenBaseline {
  id: string;
  run_id: string | null;
  /** Some of its cases were accepted from other runs. */
  updated?: boolean;
}
