import type { Experiment } from "../../core/contracts/experiment.ts";
import { experimentsRoutes as routes } from "../../core/contracts/routes/experiments.ts";
import { EXPERIMENT_WRITERS } from "../../core/reports/experiment.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import type { Scope } from "../../platform/scope.ts";
import { download } from "../comparisons/index.ts";
import { cancelExperiment, deleteExperiment, retryExperiment } from "./control-experiment.ts";
import { allExperimentCases, listExperimentCases } from "./experiment-cases.ts";
import { openExperiment } from "./open-experiment.ts";
import { pageExperiments } from "./queries.ts";
import { readExperiment } from "./read-experiment.ts";
import { forecastExperiment, startExperiment } from "./start-experiment.ts";

async function getExperiment(env: Env, scope: Scope, id: string): Promise<Experiment> {
  return readExperiment(env, scope, await openExperiment(env, scope, id));
}

export const experimentsEndpoints: Endpoint[] = [
  implement(routes.list, ({ env, scope, query }) => pageExperiments(database(env), scope, query)),
  implement(routes.start, async ({ env, scope, actor, body }) =>
    getExperiment(env, scope, (await startExperiment(env, scope, actor, body)).id),
  ),
  implement(routes.forecast, ({ env, scope, body }) => forecastExperiment(env, scope, body)),
  implement(routes.get, ({ env, scope, params }) => getExperiment(env, scope, params.experiment)),
  implement(routes.cases, async ({ env, scope, params, query }) =>
    listExperimentCases(env, scope, await openExperiment(env, scope, params.experiment), query),
  ),
  implement(routes.report, async ({ env, scope, params, query: { format } }) => {
    const opened = await openExperiment(env, scope, params.experiment);
    const text = EXPERIMENT_WRITERS[format](
      await readExperiment(env, scope, opened),
      allExperimentCases(env, scope, opened),
    );
    return download(text, `${opened.ref.suite.name}-experiment`, format);
  }),
  implement(routes.cancel, async ({ env, scope, actor, params }) => {
    await cancelExperiment(env, scope, actor, params.experiment);
    return getExperiment(env, scope, params.experiment);
  }),
  implement(routes.retry, async ({ env, scope, params }) => {
    await retryExperiment(env, scope, params.experiment);
    return getExperiment(env, scope, params.experiment);
  }),
  implement(routes.remove, ({ env, scope, actor, params }) => deleteExperiment(env, scope, actor, params.experiment)),
];
