import type { BrokenCheck } from "../../contracts/verdict.ts";
import type { CasePair } from "../checks/case-pair.ts";
import { failuresIn, type History, standingOf } from "../checks/history.ts";

/** A check that is expected to pass, and has not passed in this run. */
export interface Suspect {
  /** Its place among the run's evaluators; `null` is the check that the endpoint answers. */
  evaluator: number | null;
  /** The id of a check of the case's own. */
  own?: string;
  before: BrokenCheck["before"];
  /** Those of the baseline. Each makes a run of bad luck likelier now. */
  earlierFailures: number;
  history: History;
  failures: number;
}

export function suspectsOf(pair: CasePair, passesNeeded: number): Suspect[] {
  const { answered } = pair.candidate;
  if (answered === "") return [];
  if (!answered.includes("p")) return unanswered(pair, passesNeeded);
  return pair.checks.flatMap(({ evaluator, own, before, after }) => {
    if (after === "" || after.includes("p")) return [];
    const { standing, failures } = standingOf(before, passesNeeded);
    if (standing === "flaky" || standing === "failing") return [];
    // A skip, or an error that was approved with the baseline, is held only against a check that has passed.
    const first = /[fs]/.exec(after)?.[0];
    if (standing === "new" && (first === "s" || (!first && before !== ""))) return [];
    return { evaluator, own, before: standing, earlierFailures: failures, history: after, failures: failuresIn(after) };
  });
}

/** With no answer nothing was scored, so the one check stands for all of the case's. */
function unanswered({ base, candidate, isSame, checks }: CasePair, passesNeeded: number): Suspect[] {
  const { standing, failures } = standingOf((isSame && base?.answered) || "", passesNeeded);
  const suspect = { evaluator: null, history: candidate.answered, failures: candidate.answered.length };
  if (standing !== "flaky" && standing !== "failing")
    return [{ ...suspect, before: standing, earlierFailures: failures }];
  const hidesChecks = checks.some(({ before }) =>
    ["watched", "unproven"].includes(standingOf(before, passesNeeded).standing),
  );
  return hidesChecks ? [{ ...suspect, before: "unproven", earlierFailures: 0 }] : [];
}
