import type { Incomparable } from "../../contracts/comparison.ts";
import type { CaseGroup } from "../../contracts/verdict.ts";
import { type CasePair, caseHistory, countsOf, sharedChecks } from "../checks/case-pair.ts";
import { type AttemptCounts, type CheckedRecord, caseStatus, isFlaky, passShare } from "../checks/case-record.ts";
import { suspectsOf } from "../rule/suspects.ts";

export interface Placement {
  group: CaseGroup;
  not_comparable: Incomparable | null;
  /** Each side's attempts, if the case counts in the pass rate. */
  counts: [base: AttemptCounts, candidate: AttemptCounts] | null;
}

export interface PlacementRules {
  passesNeeded: number;
  /** Leaves out evaluators that changed. Otherwise a case is placed by its status, whatever gave it that. */
  unchangedOnly: boolean;
}

export const REMOVED = apart("removed");

export function placeCase(pair: CasePair, rules: PlacementRules): Placement {
  const { base } = pair;
  if (!base) return apart("added");
  if (!pair.isSame) return apart("edited");
  const sides = sidesOf(pair, base, rules);
  const counts = sides.every((side) => passShare(side) !== null) ? sides : null;
  // By its checks, since a case that was known to fail one evaluator can break on another.
  const broke = suspectsOf(pair, rules.passesNeeded).some(
    ({ evaluator, before, failures }) =>
      before !== "new" && failures > (evaluator === null ? pair.candidate.repeats : 0),
  );
  if (broke) return { group: "broke", not_comparable: null, counts };
  if (pair.isEdited) return { ...apart("edited"), counts };
  const [before, after] = sides.map(caseStatus);
  if (!counts) return apart(before === "errored" || after === "errored" ? "errored" : "unscored");
  const steady = after === "passed" ? "still_passing" : "still_failing";
  const moved = after === "passed" ? "fixed" : "broke";
  return { group: sides.some(isFlaky) ? "flaky" : before === after ? steady : moved, not_comparable: null, counts };
}

function sidesOf(pair: CasePair, base: CheckedRecord, rules: PlacementRules): [AttemptCounts, AttemptCounts] {
  const { candidate, isEdited, checks } = pair;
  const shared = sharedChecks(pair);
  const lostScores = shared.some(({ after }) => after.includes("s"));
  const { length } = checks.filter(({ own }) => own === undefined);
  const isScoredAlike = length === candidate.checks.length && length === base.checks.length;
  if (!isEdited && !lostScores && (isScoredAlike || !rules.unchangedOnly)) return [base, candidate];
  return [
    countsOf(caseHistory(shared, "before"), base.repeats),
    countsOf(caseHistory(shared, "after"), candidate.repeats),
  ];
}

function apart(reason: Incomparable): Placement {
  return { group: "not_comparable", not_comparable: reason, counts: null };
}
