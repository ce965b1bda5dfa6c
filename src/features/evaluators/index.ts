export { freezeChecks } from "./freeze-checks.ts";
export { freezeEvaluators } from "./freeze-evaluators.ts";
export { resolveEvaluators } from "./resolve-evaluators.ts";
export { evaluatorsEndpoints } from "./routes.ts";
