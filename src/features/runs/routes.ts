import { runsRoutes } from "../../core/contracts/routes/runs.ts";
import { suitesRoutes } from "../../core/contracts/routes/suites.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { cancelRun, resumeRun, retryRun } from "./control-run.ts";
import { forecastRun } from "./forecast-run.ts";
import { followRun, getRun, listRuns } from "./read-runs.ts";
import { rescoreRun } from "./rescore-run.ts";
import { getResult, listBreakdowns, listResults, listRows } from "./results/read-results.ts";
import { reviewScore } from "./results/review-score.ts";
import { startRun } from "./start-run.ts";
import { deleteSuite } from "./suites/delete-suite.ts";
import { getSuite, listSuites } from "./suites/read-suites.ts";
import { createSuite, replaceSuite, saveSuiteByName } from "./suites/save-suite.ts";

export const runsEndpoints: Endpoint[] = [
  implement(suitesRoutes.list, ({ env, scope, query }) => listSuites(env, scope, query)),
  implement(suitesRoutes.create, ({ env, scope, actor, body }) => createSuite(env, scope, actor, body)),
  implement(suitesRoutes.save, ({ env, scope, actor, body }) => saveSuiteByName(env, scope, actor, body)),
  implement(suitesRoutes.get, ({ env, scope, params }) => getSuite(env, scope, params.suite)),
  implement(suitesRoutes.replace, ({ env, scope, actor, params, body }) => {
    const { id: _id, created_at: _created, updated_at: _updated, ...definition } = body;
    return replaceSuite(env, scope, actor, params.suite, definition);
  }),
  implement(suitesRoutes.remove, ({ env, scope, actor, params }) => deleteSuite(env, scope, actor, params.suite)),

  implement(runsRoutes.list, ({ env, scope, query }) => listRuns(env, scope, query)),
  implement(runsRoutes.start, ({ env, scope, actor, headers, body }) =>
    startRun(env, scope, actor, { ...body, idempotency_key: headers["idempotency-key"] }),
  ),
  implement(runsRoutes.forecast, ({ env, scope, body }) => forecastRun(env, scope, body)),
  implement(runsRoutes.get, ({ env, scope, params, query }) => getRun(env, scope, params.run, query.wait_ms)),
  implement(runsRoutes.live, ({ env, scope, params, request }) => followRun(env, scope, params.run, request)),
  implement(runsRoutes.cancel, ({ env, scope, actor, params }) => cancelRun(env, scope, actor, params.run)),
  implement(runsRoutes.resume, ({ env, scope, params }) => resumeRun(env, scope, params.run)),
  implement(runsRoutes.retry, ({ env, scope, params }) => retryRun(env, scope, params.run)),
  implement(runsRoutes.rescore, ({ env, scope, actor, params, body }) =>
    rescoreRun(env, scope, actor, params.run, body),
  ),

  implement(runsRoutes.results, ({ env, scope, params, query }) => listResults(env, scope, params.run, query)),
  implement(runsRoutes.rows, ({ env, scope, params, query }) => listRows(env, scope, params.run, query)),
  implement(runsRoutes.breakdowns, ({ env, scope, params }) => listBreakdowns(env, scope, params.run)),
  implement(runsRoutes.result, ({ env, scope, params }) => getResult(env, scope, params.run, params.result)),
  implement(runsRoutes.review, ({ env, scope, actor, params, body }) => reviewScore(env, scope, actor, params, body)),
  implement(runsRoutes.unreview, ({ env, scope, actor, params }) => reviewScore(env, scope, actor, params, null)),
];
