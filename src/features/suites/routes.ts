import { suitesRoutes as routes } from "../../core/contracts/routes/suites.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { deleteSuite } from "./delete-suite.ts";
import { getSuite, listSuites } from "./read-suites.ts";
import { createSuite, replaceSuite, saveSuiteByName } from "./save-suite.ts";
import { presentSuite } from "./secret-variables.ts";

export const suitesEndpoints: Endpoint[] = [
  implement(routes.list, async ({ env, scope, query }) => {
    const page = await listSuites(env, scope, query);
    return { ...page, items: page.items.map(presentSuite) };
  }),
  implement(routes.create, ({ env, scope, actor, body }) => createSuite(env, scope, actor, body).then(presentSuite)),
  implement(routes.save, ({ env, scope, actor, body }) => saveSuiteByName(env, scope, actor, body).then(presentSuite)),
  implement(routes.get, ({ env, scope, params }) => getSuite(env, scope, params.suite).then(presentSuite)),
  implement(routes.replace, ({ env, scope, actor, params, body }) => {
    const { id: _id, created_at: _created, updated_at: _updated, ...definition } = body;
    return replaceSuite(env, scope, actor, params.suite, definition).then(presentSuite);
  }),
  implement(routes.remove, ({ env, scope, actor, params }) => deleteSuite(env, scope, actor, params.suite)),
];
