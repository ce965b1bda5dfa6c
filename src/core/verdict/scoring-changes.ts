import type { Scoring } from "../contracts/verdict.ts";

/** In words, how a run's scoring differs from an earlier one's. The order of evaluators does not matter. */
export function scoringChanges(base: Scoring, candidate: Scoring): string[] {
  const before = new Map(base.evaluators.map(({ id, fingerprint }) => [id, fingerprint]));
  const changes: string[] = [];
  for (const { id, fingerprint } of candidate.evaluators) {
    if (before.get(id) !== fingerprint) changes.push(`evaluator "${id}" ${before.has(id) ? "changed" : "is new"}`);
    before.delete(id);
  }
  for (const id of before.keys()) changes.push(`evaluator "${id}" is gone`);
  if (base.judge !== candidate.judge) changes.push("the judge changed");
  return changes;
}
