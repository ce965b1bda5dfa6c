import type { CaseRecord } from "../contracts/baseline.ts";
import type { ResultStatus } from "../contracts/score.ts";
import type { AttemptOutcome, CaseOutcome, Scoring } from "../contracts/verdict.ts";

type ScoreOutcome = AttemptOutcome["scores"][string];

/** An evaluator may be called `constructor`. */
export function scoreOf(attempt: AttemptOutcome, evaluatorId: string): ScoreOutcome | undefined {
  return Object.hasOwn(attempt.scores, evaluatorId) ? attempt.scores[evaluatorId] : undefined;
}

export function recordOf({ case_id, content_hash, attempts }: CaseOutcome, evaluatorIds: string[]): CaseRecord {
  const values = evaluatorIds.map((id) => meanValue(attempts, id));
  const record = {
    id: case_id,
    content_hash,
    passed: 0,
    failed: 0,
    errored: 0,
    extra_passed: 0,
    extra_failed: 0,
    values,
  };
  for (const { extra, status } of attempts) {
    if (status === "passed") record[extra ? "extra_passed" : "passed"] += 1;
    else if (status === "failed") record[extra ? "extra_failed" : "failed"] += 1;
    else if (status === "errored" && !extra) record.errored += 1;
  }
  return record;
}

export async function* recordsOf(
  outcomes: Iterable<CaseOutcome> | AsyncIterable<CaseOutcome>,
  scoring: Scoring,
): AsyncGenerator<CaseRecord> {
  const evaluatorIds = scoring.evaluators.map(({ id }) => id);
  for await (const outcome of outcomes) yield recordOf(outcome, evaluatorIds);
}

function meanValue(attempts: AttemptOutcome[], evaluatorId: string): number | null {
  let sum = 0;
  let count = 0;
  for (const attempt of attempts) {
    const value = attempt.extra ? null : scoreOf(attempt, evaluatorId)?.value;
    if (typeof value !== "number") continue;
    sum += value;
    count += 1;
  }
  return count > 0 ? sum / count : null;
}

export function valuesById(record: CaseRecord, evaluatorIds: string[]): Record<string, number | null> {
  return Object.fromEntries(evaluatorIds.map((id, index) => [id, record.values[index] ?? null]));
}

/** A case passes if most of its scored repeats do, so a tie fails. */
export function caseStatus({ passed, failed, errored }: CaseRecord): ResultStatus {
  if (passed + failed > 0) return passed > failed ? "passed" : "failed";
  return errored > 0 ? "errored" : "unscored";
}

export function passShare({ passed, failed }: CaseRecord): number | null {
  return passed + failed > 0 ? passed / (passed + failed) : null;
}

export function isRepeated({ passed, failed, errored }: CaseRecord): boolean {
  return passed + failed + errored > 1;
}

export function passes(record: CaseRecord): number {
  return record.passed + record.extra_passed;
}

export function failures(record: CaseRecord): number {
  return record.failed + record.extra_failed;
}

export function isFlaky(record: CaseRecord): boolean {
  return passes(record) > 0 && failures(record) > 0;
}

export function isReliable(record: CaseRecord, attempts: number): boolean {
  return failures(record) === 0 && passes(record) >= attempts;
}

export function alwaysFails(record: CaseRecord, attempts: number): boolean {
  return passes(record) === 0 && failures(record) >= attempts;
}
