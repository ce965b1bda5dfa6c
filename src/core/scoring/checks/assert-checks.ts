import type { ResponseMapping } from "../../contracts/connector.ts";
import { EXPECTED_FIELDS } from "../../contracts/constants.ts";
import type { CheckKind, CheckSummary } from "../../contracts/dataset.ts";
import type { FrozenEvaluator, Need } from "../../contracts/evaluator.ts";
import { invalid } from "../../errors.ts";
import { needsJudge, needsOf } from "../score.ts";
import { NEEDS } from "../subject.ts";
import { placeOf } from "./check-tally.ts";
import { comparesWithJudge } from "./list-checks.ts";

/** The others come with a response or not, and only the run will tell. */
const KNOWN_BEFOREHAND: Need[] = [...EXPECTED_FIELDS, "transcript", "retrieval_context", "source_ids"];

/** Refuses a run in which a case's check is sure to lack what it needs. `evaluators` include those that checks name. */
export function assertChecksCanScore(
  kinds: CheckKind[],
  evaluators: FrozenEvaluator[],
  response: ResponseMapping,
): void {
  for (const kind of kinds) {
    const named = evaluators.find(({ id }) => id === kind.evaluator);
    const isInResponse = (need: Need): boolean =>
      (need === "retrieval_context" || need === "source_ids") && Boolean(response[need]);
    const lack = (kind.needs ?? (named ? needsOf(named) : [])).find(
      (need) => KNOWN_BEFOREHAND.includes(need) && !kind.has.includes(need) && !isInResponse(need),
    );
    const problem =
      kind.problem ??
      (lack && `The check ${kind.evaluator ?? kind.type} has no ${lack}. ${NEEDS[lack].fix}`) ??
      (named?.uses_pass2 &&
        kind.cell !== "checks" &&
        `${named.id} has uses_pass2, which reads only a case's last answer.`);
    if (problem) throw invalid("invalid_check", `${placeOf(kind)}: ${problem}`);
  }
}

/** For one pass over all the cases, at most. */
export function judgeCallsOfChecks(summary: CheckSummary, shared: FrozenEvaluator[], named: FrozenEvaluator[]): number {
  const ofKinds = summary.kinds.map(({ count, cell, evaluator, type, uses_pass2 }) => {
    const listed = shared.find(({ id }) => id === evaluator);
    if (listed && cell === "checks") return 0;
    const scoring = type ? { type, uses_pass2 } : (listed ?? named.find(({ id }) => id === evaluator));
    return scoring ? count * (Number(needsJudge(scoring)) + Number(scoring.uses_pass2)) : 0;
  });
  return ofKinds.reduce((sum, calls) => sum + calls, summary.earlier_outputs * shared.filter(comparesWithJudge).length);
}
