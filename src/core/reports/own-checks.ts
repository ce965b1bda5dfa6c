import type { Run } from "../contracts/run.ts";
import { formatCount } from "../text.ts";

export const OWN_CHECKS = "Cases' own checks";

/** A result's scores by checks of its case, which no column of the run has. */
export function ownScores<Score>({ evaluators }: Run, scores: Record<string, Score>): [id: string, Score][] {
  return Object.entries(scores).filter(([id]) => !evaluators.some((evaluator) => evaluator.id === id));
}

export function ownChecksPassed({ passed, scored }: { passed: number; scored: number }): string {
  return `${formatCount(passed)} of ${formatCount(scored)} passed`;
}
