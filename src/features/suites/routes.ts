import { suitesRoutes as routes } from "../../core/contracts/routes/suites.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { deleteSuite } from "./delete-suite.ts";
import { getSuite, listSuites } from "./read-suites.ts";
import { createSuite, replaceSuite, saveSuiteByName } from "./save-suite.ts";

export const suitesEndpoints: Endpoint[] = [
  implement(routes.list, ({ env, scope, query }) => listSuites(env, scope, query)),
  implement(routes.create, ({ env, scope, actor, body }) => createSuite(env, scope, actor, body)),
  implement(routes.save, ({ env, scope, actor, body }) => saveSuiteByName(env, scope, actor, body)),
  implement(routes.get, ({ env, scope, params }) => getSuite(env, scope, params.suite)),
  implement(routes.replace, ({ env, scope, actor, params, body }) => {
    const { id: _id, created_at: _created, updated_at: _updated, ...definition } = body;
    return replaceSuite(env, scope, actor, params.suite, definition);
  }),
  implement(routes.remove, ({ env, scope, actor, params }) => deleteSuite(env, scope, actor, params.suite)),
];
