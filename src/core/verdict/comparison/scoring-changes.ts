import type { Scoring } from "../../contracts/verdict.ts";
import { pairEvaluators, type RunScoring } from "../checks/case-pair.ts";

/** In words, how a run's scoring differs from an earlier one's. The order of evaluators does not matter. */
export function scoringChanges(base: Scoring, candidate: RunScoring): string[] {
  const changed = pairEvaluators(base, candidate).flatMap(({ id, fingerprint, base: index, unchanged }) => {
    if (unchanged) return [];
    if (index < 0) return `evaluator "${id}" is new`;
    return base.evaluators[index]?.fingerprint === fingerprint ? "the judge changed" : `evaluator "${id}" changed`;
  });
  const gone = base.evaluators.filter(({ id }) => !candidate.evaluators.some((evaluator) => evaluator.id === id));
  return [...new Set(changed), ...gone.map(({ id }) => `evaluator "${id}" is gone`)];
}
