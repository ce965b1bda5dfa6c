import { baselinesRoutes as routes } from "../../core/contracts/routes/baselines.ts";
import { database } from "../../platform/db/database.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { exportBaseline, importBaseline } from "./baseline-files.ts";
import { pageBaselines } from "./queries.ts";
import { findBaseline } from "./read-baselines.ts";
import { retireBaseline } from "./retire-baseline.ts";
import { presentBaseline } from "./stored-baseline.ts";

/** Approving asks a run's cases again, so its routes are with the runs. */
export const baselinesEndpoints: Endpoint[] = [
  implement(routes.importBaseline, async ({ env, scope, actor, request }) =>
    presentBaseline(await importBaseline(env, scope, actor, request)),
  ),
  implement(routes.listBaselines, ({ env, scope, query }) =>
    pageBaselines(database(env), scope, { suiteId: query.suite, statuses: query.status && [query.status] }, query),
  ),
  implement(routes.getBaseline, async ({ env, scope, params }) =>
    presentBaseline(await findBaseline(env, scope, params.baseline)),
  ),
  implement(routes.exportBaseline, ({ env, scope, params }) => exportBaseline(env, scope, params.baseline)),
  implement(routes.retireBaseline, ({ env, scope, actor, params }) =>
    retireBaseline(env, scope, actor, params.baseline),
  ),
];
