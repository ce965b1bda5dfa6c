import type { EvaluatorDefinition } from "../../../src/core/contracts/evaluator.ts";
import type { Suite } from "../../../src/core/contracts/suite.ts";

/** The evaluators that a suite spells out itself. One that it lists wins over its folder's. */
export function definedIn({ evaluators, case_evaluators = [] }: Suite): EvaluatorDefinition[] {
  const listed = evaluators.filter((evaluator) => typeof evaluator !== "string");
  return [...listed, ...case_evaluators.filter(({ id }) => !listed.some((other) => other.id === id))];
}
