export { type FrozenEvaluators, freezeEvaluators } from "./freeze-evaluators.ts";
export { type EvaluatorReference, resolveEvaluators } from "./resolve-evaluators.ts";
export { evaluatorsEndpoints } from "./routes.ts";
