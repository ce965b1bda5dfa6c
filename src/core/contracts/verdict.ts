import * as z from "zod";
import type { ResultStatus, ScoreStatus } from "./score.ts";

export { type Figures, figuresSchema } from "./figures.ts";

const shareSchema = z.number().min(0, "Give a share from 0 to 1.").max(1, "Give a share from 0 to 1: 90% is 0.9.");

export const gateSchema = z
  .strictObject({
    /** Of cases. Left out: with no baseline every case must pass, and with one there is no minimum. */
    min_pass_rate: shareSchema.optional(),
    max_error_rate: shareSchema.default(0),
    /** A significant drop fails the run only if it is larger than this. */
    margin: shareSchema.default(0),
    extra_attempts: z.boolean().default(true),
    /** Passes that make a baseline's case reliable. */
    reliable_attempts: z.int().min(1).max(20).default(4),
    /** Failures in a row that confirm that a reliable case broke. */
    confirm_attempts: z.int().min(1).max(50).default(10),
    fail_on_inconclusive: z.boolean().default(false),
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
  "below_min_pass_rate",
  "too_many_errors",
  "nothing_scored",
  "significantly_worse",
  "unconfirmed",
  "nothing_comparable",
  "gate_met",
  "no_clear_change",
  "within_margin",
  "significantly_better",
]);
export type ReasonCode = z.infer<typeof reasonCodeSchema>;

export const verdictOutcomeSchema = z.enum(["pass", "fail", "inconclusive", "invalid"]);
export type VerdictOutcome = z.infer<typeof verdictOutcomeSchema>;

export const verdictSchema = z
  .object({
    outcome: verdictOutcomeSchema,
    /** Sentences, the weightiest first. */
    reasons: z.array(z.string()),
    /** A stable code for each reason, in the same order. */
    codes: z.array(reasonCodeSchema),
    warnings: z.array(z.string()),
    /** What a CI job should exit with: 0 passed, 1 failed, 3 no verdict. */
    exit_code: z.literal([0, 1, 3]),
    /** Reliable cases that failed every attempt. This and the next two lists hold at most 100 ids. */
    confirmed: z.array(z.string()),
    /** Cases that broke and may or may not be flaky. */
    unconfirmed: z.array(z.string()),
    critical_failed: z.array(z.string()),
    /** `run_id` is null for a baseline that came from a file. */
    baseline: z.object({ id: z.string(), run_id: z.string().nullable() }).nullable(),
    groups: groupCountsSchema.nullable(),
    /** The largest drop in pass rate that this many cases could have hidden. */
    hidden_drop: z.number().nullable(),
  })
  .meta({ id: "Verdict" });
export type Verdict = z.infer<typeof verdictSchema>;

/** One asking of a case, with reviews applied. */
export interface AttemptOutcome {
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
  scores: Record<string, { status: ScoreStatus; value: number | null }>;
}

/** All that figures, verdicts and comparisons need to know about a case in a run. */
export interface CaseOutcome {
  case_id: string;
  content_hash: string;
  critical: boolean;
  tags: string[];
  /** Finished attempts only. */
  attempts: AttemptOutcome[];
}

/** Cases to ask again, one attempt after another, for as long as `wantsAnotherAttempt` says so. */
export interface ExtraAttemptGoal {
  purpose: "reliability" | "confirmation";
  /** Scored attempts to reach, repeats included. */
  attempts: number;
  case_ids: string[];
}

/** What decides whether two runs were scored alike. */
export const scoringSchema = z
  .object({
    evaluators: z.array(z.object({ id: z.string().max(200), fingerprint: z.string().max(200) })).max(1000),
    /** The judge's fingerprint. */
    judge: z.string().max(200).nullable(),
  })
  .meta({ id: "Scoring" });
export type Scoring = z.infer<typeof scoringSchema>;

/** The baseline that a run was started against. */
export interface FrozenBaseline {
  id: string;
  run_id: string | null;
}
