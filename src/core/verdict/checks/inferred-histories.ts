import type { CaseRecord } from "../../contracts/baseline.ts";
import { type CheckedRecord, gradedMean } from "./case-record.ts";
import type { History } from "./history.ts";

/**
 * A baseline file of release 0.1.0 counts whole attempts, and has each evaluator's mean over the repeats. That gives
 * every check's history but for attempts that failed, where it is unknown which evaluator failed them.
 * `thresholds` are in the order of the record's values.
 */
export function withHistories(record: CaseRecord, thresholds: (number | undefined)[]): CheckedRecord {
  if (record.checks && record.answered !== undefined && record.repeats && record.sample) return record as CheckedRecord;
  const { passed, failed, errored, extra_passed, extra_failed, values } = record;
  const repeats = Math.max(1, passed + failed + errored);
  const isAnswered = values.some((value) => value !== null) || errored === 0;
  const meets = values.map((value, index) => value !== null && value >= (thresholds[index] ?? 1));
  const isExplained = values.some((value, index) => value !== null && !meets[index]);
  const checks = values.map((value, index): History => {
    if (value === null) return "e".repeat(errored);
    // Another evaluator is known to have failed those repeats.
    const inFailed = meets[index] && isExplained ? "p" : "f";
    const inErrored = meets[index] ? "p" : "f";
    const own = "p".repeat(passed) + inFailed.repeat(failed) + inErrored.repeat(errored);
    return own + "p".repeat(extra_passed) + (inFailed === "p" ? "e" : "f").repeat(extra_failed);
  });
  const answered = (isAnswered ? "p" : "f").repeat(repeats) + "p".repeat(extra_passed + extra_failed);
  const means = values.map((value, index) => gradedMean(value, checks[index]?.slice(0, repeats) ?? ""));
  return { ...record, checks, answered, repeats, sample: repeats, means };
}
