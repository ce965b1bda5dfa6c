import type { Baseline, CaseRecord } from "../../contracts/baseline.ts";
import { allHistories, caseStatus, isFlaky, isReliable } from "../checks/case-record.ts";
import { standingOf } from "../checks/history.ts";
import { withHistories } from "../checks/inferred-histories.ts";
import { noChecks } from "../rule/watch-list.ts";

/**
 * The extra attempts that a case takes in a later run of an unchanged system, on average, by the failures that its
 * watched checks had: a check that failed once in five stands for those that will fail next time. The last is for a
 * check that is too flaky to watch, which stands for flaky ones that were watched by luck.
 */
const USUAL_EXTRA_ATTEMPTS = [0, 0.25, 0.5];
const USUAL_FOR_FLAKY = 0.2;

export async function countCases(
  records: AsyncIterable<CaseRecord> | Iterable<CaseRecord>,
  passesNeeded: number,
): Promise<NonNullable<Baseline["cases"]>> {
  const counts = { passed: 0, reliable: 0, flaky: 0, checks: noChecks() };
  let usual = 0;
  for await (const record of records) {
    if (caseStatus(record) === "passed") counts.passed += 1;
    if (isReliable(record, passesNeeded)) counts.reliable += 1;
    if (isFlaky(record)) counts.flaky += 1;
    const checked = withHistories(record, []);
    let most = 0;
    for (const history of [checked.answered, ...allHistories(checked)]) {
      const { standing, failures } = standingOf(history, passesNeeded);
      if (standing !== "new") counts.checks[standing] += 1;
      if (standing === "watched") most = Math.max(most, USUAL_EXTRA_ATTEMPTS[failures] ?? 0);
      if (standing === "flaky") most = Math.max(most, USUAL_FOR_FLAKY);
    }
    usual += most;
  }
  return { ...counts, usual_extra_attempts: Math.round(usual) };
}
