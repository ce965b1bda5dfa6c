export { freezeChecks } from "./freeze-checks.ts";
export { freezeEvaluators } from "./freeze-evaluators.ts";
export { findBuiltIn, resolveEvaluators, withSavedIds } from "./resolve-evaluators.ts";
export { evaluatorsEndpoints } from "./routes.ts";
export {
  assertMayChangeScorers,
  holderOf,
  isScorer,
  listedIn,
  openScorer,
  scorerDeletes,
  sealScorersOf,
} from "./scorers.ts";
export { scoreSample } from "./try-evaluator.ts";
export { openWaitingJudge } from "./waiting-judge.ts";
