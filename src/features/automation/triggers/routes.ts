import type { Trigger } from "../../../core/contracts/automation.ts";
import { API_PREFIX } from "../../../core/contracts/route.ts";
import { automationRoutes as routes } from "../../../core/contracts/routes/automation.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { type Endpoint, implement } from "../../../platform/http/endpoint.ts";
import { publicOrigin } from "../../../platform/http/origin.ts";
import { deleteRow } from "../delete-row.ts";
import { type TriggerRow, triggerRows } from "../queries.ts";
import { receiveHook } from "./receive-hook.ts";
import { createTrigger, rotateTriggerSecret, updateTrigger } from "./save-trigger.ts";

function present(env: Env, request: Request, row: TriggerRow): Trigger {
  const { id, name, scheme, variables, labels, enabled } = row;
  return {
    id,
    name,
    suite_id: row.suiteId,
    scheme,
    variables,
    labels,
    enabled,
    url: new URL(`${API_PREFIX}/hooks/${id}`, publicOrigin(env, request)).href,
    last_run_id: row.lastRunId,
    last_fired_at: row.lastFiredAt,
    last_failure: row.lastFailure,
    created_at: row.createdAt,
  };
}

export const triggerEndpoints: Endpoint[] = [
  implement(routes.listTriggers, ({ env, request, scope, query }) =>
    triggerRows.page(database(env), scope, query, (row) => present(env, request, row)),
  ),
  implement(routes.createTrigger, async ({ env, request, scope, actor, body }) => {
    const { row, secret } = await createTrigger(env, scope, actor, body);
    return { ...present(env, request, row), secret };
  }),
  implement(routes.getTrigger, async ({ env, request, scope, params }) =>
    present(env, request, await triggerRows.find(database(env), scope, params.trigger)),
  ),
  implement(routes.updateTrigger, async ({ env, request, scope, actor, params, body }) =>
    present(env, request, await updateTrigger(env, scope, actor, params.trigger, body)),
  ),
  implement(routes.deleteTrigger, ({ env, scope, actor, params }) =>
    deleteRow(env, scope, actor, triggerRows, params.trigger),
  ),
  implement(routes.rotateTriggerSecret, ({ env, scope, actor, params }) =>
    rotateTriggerSecret(env, scope, actor, params.trigger),
  ),
  implement(routes.receiveHook, ({ env, request, params }) => receiveHook(env, params.trigger, request)),
];
