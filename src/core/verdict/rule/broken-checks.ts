import type { BrokenCheck } from "../../contracts/verdict.ts";
import { counted, formatCount } from "../../text.ts";
import { onCheck } from "../wording.ts";
import { CaseList } from "./case-list.ts";
import type { Doubt } from "./confirmation.ts";
import type { Evidence } from "./evidence.ts";
import type { Finding } from "./findings.ts";

// What a verdict says of the checks that did not pass.

const DOUBTS: [Doubt, what: string, advice?: string][] = [
  [
    "unproven",
    "failed every attempt, but the baseline has too few attempts to rule out flakiness",
    "Approve a new run with extra attempts to watch such cases",
  ],
  ["errors", "could not be checked, because the attempts errored", "Fix the cause, then retry the errors"],
  ["unasked", "broke, not yet confirmed"],
];

export function casesOf(checks: BrokenCheck[], namesChecks = true): CaseList {
  const cases = new CaseList();
  for (const check of checks) cases.add(check, namesChecks ? onCheck(check.evaluator) : "");
  return cases;
}

export function confirmedChecks({ comparison }: Evidence): Finding[] {
  const confirmed = comparison?.suspects.filter((check) => check.confirmed) ?? [];
  const watched = confirmed.filter(({ before }) => before === "watched");
  const added = confirmed.filter(({ before }) => before === "new");
  const findings: Finding[] = [];
  if (watched.length > 0) {
    // An evaluator that all of them fail is named once.
    const shared = comparison?.paired.evaluators.find(
      ({ id }) => watched.length > 1 && watched.every(({ evaluator }) => evaluator === id),
    );
    const { count, names } = casesOf(watched, !shared);
    const reason = `${counted(count, "case")} passed in the baseline and now failed ${inARow(watched)}${shared ? ` on "${shared.name}"` : ""}: ${names}.`;
    findings.push({ code: "confirmed", reason });
  }
  if (added.length > 0) {
    const { count, names } = casesOf(added);
    const reason = `${counted(count, "new or edited case")} failed ${inARow(added)}: ${names}. A check with no baseline must pass, or be accepted.`;
    findings.push({ code: "new_check_failed", reason });
  }
  return findings;
}

function inARow(checks: BrokenCheck[]): string {
  const least = checks.reduce((fewest, { failures }) => Math.min(fewest, failures), Number.POSITIVE_INFINITY);
  if (least === 1) return "every attempt";
  return `${checks.some(({ failures }) => failures > least) ? "at least " : ""}${formatCount(least)} times in a row`;
}

export function outage({ comparison }: Evidence): Finding[] {
  const { count, names } = casesOf(comparison?.suspects.filter(({ doubt }) => doubt === "outage") ?? []);
  const reason = `The endpoint stopped answering altogether, so ${counted(count, "case")} could not be checked: ${names}. Fix the cause, then retry the errors.`;
  return count > 0 ? [{ code: "too_many_errors", reason }] : [];
}

export function unconfirmedChecks({ comparison }: Evidence): Finding[] {
  return DOUBTS.flatMap(([doubt, what, advice]) => {
    const { count, names } = casesOf(comparison?.suspects.filter((check) => check.doubt === doubt) ?? []);
    if (count === 0) return [];
    const why = advice ?? comparison?.whyUnasked ?? "Once a run has failed, only some cases are asked again";
    return { code: "unconfirmed", reason: `${counted(count, "case")} ${what}: ${names}. ${why}.` };
  });
}
