import { monitorsRoutes as routes } from "../../core/contracts/routes/monitors.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { deleteMonitor } from "./delete-monitors.ts";
import { getMonitor, pageOfMonitors } from "./read-monitors.ts";
import { backfillMonitor, createMonitor, updateMonitor } from "./save-monitor.ts";

export const monitorsEndpoints: Endpoint[] = [
  implement(routes.list, ({ env, scope, query }) => pageOfMonitors(env, scope, query)),
  implement(routes.create, ({ env, scope, actor, body }) => createMonitor(env, scope, actor, body)),
  implement(routes.get, ({ env, scope, params }) => getMonitor(env, scope, params.monitor)),
  implement(routes.update, ({ env, scope, actor, params, body }) =>
    updateMonitor(env, scope, actor, params.monitor, body),
  ),
  implement(routes.delete, ({ env, scope, actor, params }) => deleteMonitor(env, scope, actor, params.monitor)),
  implement(routes.backfill, ({ env, scope, params, body }) => backfillMonitor(env, scope, params.monitor, body.from)),
];
