import { evaluatorsRoutes as routes } from "../../core/contracts/routes/evaluators.ts";
import { catalog } from "../../core/scoring/index.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { deleteEvaluator } from "./delete-evaluator.ts";
import { exportEvaluator, exportEvaluators } from "./export-evaluators.ts";
import { getEvaluator, listEvaluators, listVersions } from "./read-evaluators.ts";
import { createEvaluator, importEvaluators, updateEvaluator } from "./save-evaluators.ts";
import { tryEvaluator } from "./try-evaluator.ts";

export const evaluatorsEndpoints: Endpoint[] = [
  implement(routes.catalog, async () => ({ items: catalog(), next_cursor: null })),
  implement(routes.list, ({ env, scope, query }) => listEvaluators(env, scope, query)),
  implement(routes.create, ({ env, scope, actor, body }) => createEvaluator(env, scope, actor, body)),
  implement(routes.try, ({ env, scope, actor, body }) => tryEvaluator(env, scope, actor, body)),
  implement(routes.import, async ({ env, scope, actor, body }) => ({
    evaluators: await importEvaluators(env, scope, actor, body),
  })),
  implement(routes.exportAll, ({ env, scope }) => exportEvaluators(env, scope)),
  implement(routes.get, ({ env, scope, params }) => getEvaluator(env, scope, params.evaluator)),
  implement(routes.update, ({ env, scope, actor, params, body }) =>
    updateEvaluator(env, scope, actor, params.evaluator, body),
  ),
  implement(routes.delete, ({ env, scope, actor, params }) => deleteEvaluator(env, scope, actor, params.evaluator)),
  implement(routes.versions, ({ env, scope, params, query }) => listVersions(env, scope, params.evaluator, query)),
  implement(routes.export, ({ env, scope, params }) => exportEvaluator(env, scope, params.evaluator)),
];
