import { baselinesRoutes } from "../../core/contracts/routes/baselines.ts";
import { runsRoutes } from "../../core/contracts/routes/runs.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { approveRun, forecastApproval } from "./approval/approve-run.ts";
import { cancelRun, resumeRun, retryRun } from "./control-run.ts";
import { forecastRun } from "./forecast-run.ts";
import { followRun, getRun, listRuns } from "./read-runs.ts";
import { forecastRescoring, rescoreRun } from "./rescore-run.ts";
import { getResult, listBreakdowns, listResults, listRows } from "./results/read-results.ts";
import { getReview, reviewScore } from "./reviews/review-score.ts";
import { startRun } from "./start-run.ts";

export const runsEndpoints: Endpoint[] = [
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
  implement(runsRoutes.rescoreForecast, ({ env, scope, params, body }) =>
    forecastRescoring(env, scope, params.run, body),
  ),

  implement(baselinesRoutes.approvalForecast, ({ env, scope, actor, params }) =>
    forecastApproval(env, scope, actor, { run: params.run, extra_attempts: true }),
  ),
  implement(baselinesRoutes.forecastApproval, ({ env, scope, actor, body }) =>
    forecastApproval(env, scope, actor, body),
  ),
  implement(baselinesRoutes.approve, ({ env, scope, actor, body }) => approveRun(env, scope, actor, body)),

  implement(runsRoutes.results, ({ env, scope, params, query }) => listResults(env, scope, params.run, query)),
  implement(runsRoutes.rows, ({ env, scope, params, query }) => listRows(env, scope, params.run, query)),
  implement(runsRoutes.breakdowns, ({ env, scope, params }) => listBreakdowns(env, scope, params.run)),
  implement(runsRoutes.result, ({ env, scope, params }) => getResult(env, scope, params.run, params.result)),
  implement(runsRoutes.readReview, ({ env, scope, params }) => getReview(env, scope, params)),
  implement(runsRoutes.review, ({ env, scope, actor, params, body }) => reviewScore(env, scope, actor, params, body)),
  implement(runsRoutes.unreview, ({ env, scope, actor, params }) => reviewScore(env, scope, actor, params, null)),
];
