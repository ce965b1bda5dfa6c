import type { CaseRecord } from "../../contracts/baseline.ts";
import type { ResultStatus } from "../../contracts/score.ts";
import type { AttemptOutcome, CaseOutcome } from "../../contracts/verdict.ts";
import { ROUNDING } from "../../statistics/moments.ts";
import { countOf, type History, wasScored } from "./history.ts";

type ScoreOutcome = AttemptOutcome["scores"][string];

/** A record that has its checks' histories, as all but those of release 0.1.0 do. */
export type CheckedRecord = CaseRecord & Required<Pick<CaseRecord, "checks" | "answered" | "repeats" | "sample">>;

export type AttemptCounts = Pick<CaseRecord, "passed" | "failed" | "errored" | "extra_passed" | "extra_failed">;

/** An evaluator may be called `constructor`. */
export function scoreOf(attempt: AttemptOutcome, evaluatorId: string): ScoreOutcome | undefined {
  return Object.hasOwn(attempt.scores, evaluatorId) ? attempt.scores[evaluatorId] : undefined;
}

export function historiesOf(
  attempts: AttemptOutcome[],
  evaluatorIds: string[],
): { answered: History; checks: History[] } {
  let answered = "";
  for (const attempt of attempts) answered += attempt.endpoint_error ? "f" : "p";
  return { answered, checks: evaluatorIds.map((id) => historyOf(attempts, id)) };
}

function historyOf(attempts: AttemptOutcome[], evaluatorId: string): History {
  let history = "";
  for (const attempt of attempts) {
    const status = attempt.endpoint_error ? "errored" : scoreOf(attempt, evaluatorId)?.status;
    // The evaluator is not one of this case's.
    if (!status) return "";
    history += status[0];
  }
  return history;
}

/** `sample` is how many attempts every case was given, if more than the repeats. */
export function recordOf(outcome: CaseOutcome, evaluatorIds: string[], sample = 0): CheckedRecord {
  const { attempts, identity, own = [] } = outcome;
  const results = attempts.filter((attempt) => !attempt.extra);
  const { answered, checks } = historiesOf(attempts, evaluatorIds);
  const record: CheckedRecord = {
    id: outcome.case_id,
    content_hash: outcome.content_hash,
    passed: 0,
    failed: 0,
    errored: 0,
    extra_passed: 0,
    extra_failed: 0,
    values: evaluatorIds.map((id) => meanOf(results, (attempt) => scoreOf(attempt, id)?.value)),
    checks,
    answered,
    repeats: results.length,
    sample: Math.max(sample, results.length),
  };
  for (const { extra, status } of attempts) countAttempt(record, status, extra);
  const sampled = attempts.slice(0, record.sample);
  const means = evaluatorIds.map((id, index) => {
    const mean = meanOf(sampled, (attempt) => scoreOf(attempt, id)?.value);
    return gradedMean(mean, checks[index]?.slice(0, record.sample) ?? "");
  });
  if (means.some((mean) => mean !== null)) record.means = means;
  if (own.length > 0) record.own = Object.fromEntries(own.map(({ id, key }) => [key, [id, historyOf(attempts, id)]]));
  if (outcome.traits) record.traits = outcome.traits;
  if (identity) record.sent = identity.sent;
  if (identity?.reads.some(Boolean)) record.reads = identity.reads;
  const latency = meanOf(results, (attempt) => attempt.latency_ms);
  const cost = meanOf(results, (attempt) => attempt.cost_usd);
  if (latency !== null) record.latency_ms = Math.round(latency);
  if (cost !== null) record.cost_usd = cost;
  for (const attempt of attempts) {
    for (const { review } of Object.values(attempt.scores)) {
      if (review?.key) record.reviews = { ...record.reviews, [review.key]: review.status };
    }
  }
  return record;
}

/** Of the run's evaluators, then of the case's own checks. */
export function allHistories({ checks, own = {} }: CheckedRecord): History[] {
  return [...checks, ...Object.values(own).map(([, history]) => history)];
}

export function countAttempt(counts: AttemptCounts, status: ResultStatus, extra: boolean): void {
  if (status === "passed") counts[extra ? "extra_passed" : "passed"] += 1;
  else if (status === "failed") counts[extra ? "extra_failed" : "failed"] += 1;
  else if (status === "errored" && !extra) counts.errored += 1;
}

/** `null` unless the mean says more than the history does. */
export function gradedMean(mean: number | null, history: History): number | null {
  return mean !== null && Math.abs(mean - shareOfPasses(history)) > ROUNDING ? mean : null;
}

export function shareOfPasses(history: History): number {
  return countOf(history, "p") / countOf(history, "pf");
}

function meanOf(
  attempts: AttemptOutcome[],
  read: (attempt: AttemptOutcome) => number | null | undefined,
): number | null {
  let sum = 0;
  let count = 0;
  for (const attempt of attempts) {
    const value = read(attempt);
    if (typeof value !== "number") continue;
    sum += value;
    count += 1;
  }
  return count > 0 ? sum / count : null;
}

/** A case's own check has its share of passes. */
export function valuesById(record: CaseRecord, evaluatorIds: string[]): Record<string, number | null> {
  const own = Object.values(record.own ?? {}).map(([id, history]) => {
    const repeats = history.slice(0, record.repeats);
    return [id, wasScored(repeats) ? shareOfPasses(repeats) : null];
  });
  return Object.fromEntries([...evaluatorIds.map((id, index) => [id, record.values[index] ?? null]), ...own]);
}

/** A case passes if most of its scored repeats do, so a tie fails. */
export function caseStatus({ passed, failed, errored }: AttemptCounts): ResultStatus {
  if (passed + failed > 0) return passed > failed ? "passed" : "failed";
  return errored > 0 ? "errored" : "unscored";
}

export function passShare({ passed, failed }: AttemptCounts): number | null {
  return passed + failed > 0 ? passed / (passed + failed) : null;
}

export function isRepeated({ passed, failed, errored }: AttemptCounts): boolean {
  return passed + failed + errored > 1;
}

export function passes(record: AttemptCounts): number {
  return record.passed + record.extra_passed;
}

export function failures(record: AttemptCounts): number {
  return record.failed + record.extra_failed;
}

export function isFlaky(record: AttemptCounts): boolean {
  return passes(record) > 0 && failures(record) > 0;
}

export function isReliable(record: AttemptCounts, attempts: number): boolean {
  return failures(record) === 0 && passes(record) >= attempts;
}
