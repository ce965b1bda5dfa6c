import type { Case } from "../../contracts/case.ts";
import type { FrozenEvaluator } from "../../contracts/evaluator.ts";
import type { Check, CheckDefinition } from "../../contracts/evaluator-definition.ts";
import { wordOf } from "../../datasets/cells/check-words.ts";
import { checkDefinition } from "../definition.ts";
import { withoutDrafting } from "../draft-steps.ts";
import { needsJudge, needsOf } from "../score.ts";

export type ScoredCase = Pick<Case, "evaluator_id" | "checks" | "turn_expectations">;

/** A check that a case has beside the run's evaluators, under the key that its score gets. */
export type OwnCheck = { id: string; turn?: number } & ({ definition: CheckDefinition } | { named: FrozenEvaluator });

/** What a case and its turns list, with the turn from 1. */
export function writtenChecks({ checks = [], turn_expectations = [] }: ScoredCase): [Check, turn?: number][] {
  const ofTurns = turn_expectations.flatMap((own, index) =>
    (own.checks ?? []).map((check): [Check, number] => [check, index + 1]),
  );
  return [...checks.map((check): [Check] => [check]), ...ofTurns];
}

/**
 * All that scores a case: the run's evaluators that apply to it, then its own checks. `named` are the evaluators
 * that only checks name.
 */
export function evaluatorsFor(
  evaluators: FrozenEvaluator[],
  item: ScoredCase,
  named: FrozenEvaluator[] = [],
): FrozenEvaluator[] {
  return [...sharedEvaluators(evaluators, item), ...ownChecks(evaluators, item, named).map(evaluatorOf)];
}

/** A case that names an evaluator is scored by that one, and by those of the suite that no case names. */
function sharedEvaluators(evaluators: FrozenEvaluator[], { evaluator_id, checks }: ScoredCase): FrozenEvaluator[] {
  return evaluators.filter(
    (each) =>
      (evaluator_id ? each.id === evaluator_id || each.every_case : !each.named_cases_only) ||
      checks?.includes(each.id),
  );
}

/** It compiles nothing, so that a verdict can afford it for every case. */
export function ownChecks(evaluators: FrozenEvaluator[], item: ScoredCase, named: FrozenEvaluator[] = []): OwnCheck[] {
  if (!item.checks && !item.turn_expectations) return [];
  const written = [...writtenChecks(item), ...impliedChecks(sharedEvaluators(evaluators, item), item)];
  const taken = new Set(evaluators.map(({ id }) => id));
  const chosen = new Set(written.map(([check]) => typeof check !== "string" && check.id));
  const freeId = (base: string, turn: number | undefined, isChosen: boolean): string => {
    const stem = turn && (!isChosen || taken.has(base)) ? `turn ${turn} ${base}` : base;
    let id = stem;
    for (let copy = 2; taken.has(id) || (!isChosen && chosen.has(id)); copy += 1) id = `${stem} ${copy}`;
    taken.add(id);
    return id;
  };
  return written.flatMap(([check, turn]): OwnCheck | [] => {
    if (typeof check !== "string") {
      return { id: freeId(check.id ?? wordOf(check), turn, check.id !== undefined), turn, definition: check };
    }
    const shared = evaluators.find(({ id }) => id === check);
    if (shared && !turn) return [];
    const evaluator = shared ?? named.find(({ id }) => id === check);
    if (!evaluator) throw new Error(`A check names "${check}", which the run does not have.`);
    return { id: freeId(check, turn, false), turn, named: evaluator };
  });
}

/** What a turn expects must be checked, even where the suite's evaluators would not do it. */
function impliedChecks(shared: FrozenEvaluator[], item: ScoredCase): [Check, turn: number][] {
  const { checks = [], turn_expectations = [] } = item;
  const comparesTools = (each: Check | FrozenEvaluator): boolean =>
    typeof each === "string" ? each === "tool_correctness" : each.type === "tool_correctness" && !each.expected;
  // One question to a judge covers one answer, which is the last.
  const judged = shared.filter(comparesWithJudge);
  return turn_expectations.flatMap((own, index) => {
    const isEarlier = own.expected_output !== undefined && index < turn_expectations.length - 1;
    const implied: Check[] = isEarlier ? judged.map(({ id }) => id).filter((id) => !own.checks?.includes(id)) : [];
    if (own.expected_tools && ![...shared, ...checks, ...(own.checks ?? [])].some(comparesTools)) {
      implied.push({ type: "tool_correctness" });
    }
    return implied.map((check): [Check, number] => [check, index + 1]);
  });
}

export function comparesWithJudge(evaluator: FrozenEvaluator): boolean {
  return needsJudge(evaluator) && !evaluator.uses_pass2 && needsOf(evaluator).includes("expected_output");
}

function evaluatorOf(check: OwnCheck): FrozenEvaluator {
  const { id, turn } = check;
  if ("named" in check) return { ...check.named, id, of_case: { turn } };
  const { evaluator } = checkDefinition({ ...check.definition, id });
  // Drafting would ask the judge once more for every case.
  return { ...withoutDrafting(evaluator), version: null, named_cases_only: true, fingerprint: "", of_case: { turn } };
}
