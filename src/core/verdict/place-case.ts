import type { CaseRecord } from "../contracts/baseline.ts";
import type { Incomparable } from "../contracts/comparison.ts";
import type { CaseGroup } from "../contracts/verdict.ts";
import { caseStatus, isFlaky } from "./case-record.ts";

export interface Placement {
  group: CaseGroup;
  not_comparable: Incomparable | null;
}

/** Where a case belongs, given its record on each side that has it. */
export function placeCase(base: CaseRecord | null, candidate: CaseRecord | null): Placement {
  const apart = (reason: Incomparable): Placement => ({ group: "not_comparable", not_comparable: reason });
  if (!base) return apart("added");
  if (!candidate) return apart("removed");
  if (base.content_hash !== candidate.content_hash) return apart("edited");
  const before = caseStatus(base);
  const after = caseStatus(candidate);
  if (before === "errored" || after === "errored") return apart("errored");
  if (before === "unscored" || after === "unscored") return apart("unscored");
  if (isFlaky(base) || isFlaky(candidate)) return { group: "flaky", not_comparable: null };
  if (before === after) return { group: after === "passed" ? "still_passing" : "still_failing", not_comparable: null };
  return { group: after === "passed" ? "fixed" : "broke", not_comparable: null };
}
