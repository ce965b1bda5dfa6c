import { tracesRoutes as routes } from "../../core/contracts/routes/traces.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { addTracesToDataset } from "./add-to-dataset.ts";
import { deleteTrace, deleteTracesOfUser } from "./delete-traces.ts";
import { ingestSpans } from "./ingest/ingest-spans.ts";
import { restateAsStatus } from "./ingest/otlp.ts";
import { chartTraces, getTrace, pageOfTraces } from "./read-traces.ts";
import { getSettings, saveSettings } from "./settings.ts";

export const tracesEndpoints: Endpoint[] = [
  {
    ...implement(routes.export, ({ env, scope, request }) => ingestSpans(env, scope, request)),
    restate: restateAsStatus,
  },
  implement(routes.list, ({ env, scope, query }) => pageOfTraces(env, scope, query)),
  implement(routes.get, ({ env, scope, params }) => getTrace(env, scope, params.trace)),
  implement(routes.delete, ({ env, scope, actor, params }) => deleteTrace(env, scope, actor, params.trace)),
  implement(routes.deleteOfUser, async ({ env, scope, actor, body }) => ({
    deleted: await deleteTracesOfUser(env, scope, actor, body.user_id),
  })),
  implement(routes.addToDataset, ({ env, scope, actor, params, body }) =>
    addTracesToDataset(env, scope, actor, params.dataset, body),
  ),
  implement(routes.chart, ({ env, scope, query }) => chartTraces(env, scope, query)),
  implement(routes.getSettings, ({ env, scope }) => getSettings(env, scope)),
  implement(routes.setSettings, async ({ env, scope, actor, body }) => {
    await saveSettings(env, scope, actor, body);
    return body;
  }),
];
