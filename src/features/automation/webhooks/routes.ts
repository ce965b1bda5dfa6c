import { automationRoutes as routes } from "../../../core/contracts/routes/automation.ts";
import { database } from "../../../platform/db/database.ts";
import { type Endpoint, implement } from "../../../platform/http/endpoint.ts";
import { publicOrigin } from "../../../platform/http/origin.ts";
import { automationOf } from "../automation-object.ts";
import { deleteRow } from "../delete-row.ts";
import { webhookRows } from "../queries.ts";
import { createWebhook, presentWebhook, rotateWebhookSecret, updateWebhook } from "./save-webhook.ts";
import { resendDelivery, testWebhook } from "./send-by-hand.ts";

export const webhookEndpoints: Endpoint[] = [
  implement(routes.listWebhooks, ({ env, scope, query }) =>
    webhookRows.page(database(env), scope, query, presentWebhook),
  ),
  implement(routes.createWebhook, ({ env, scope, actor, body, request }) =>
    createWebhook(env, scope, actor, body, publicOrigin(env, request)),
  ),
  implement(routes.getWebhook, async ({ env, scope, params }) =>
    presentWebhook(await webhookRows.find(database(env), scope, params.webhook)),
  ),
  implement(routes.updateWebhook, ({ env, scope, actor, params, body }) =>
    updateWebhook(env, scope, actor, params.webhook, body),
  ),
  implement(routes.deleteWebhook, async ({ env, scope, actor, params }) => {
    await deleteRow(env, scope, actor, webhookRows, params.webhook);
    await automationOf(env, scope).wake(scope);
  }),
  implement(routes.rotateWebhookSecret, ({ env, scope, actor, params }) =>
    rotateWebhookSecret(env, scope, actor, params.webhook),
  ),
  implement(routes.testWebhook, ({ env, scope, params }) => testWebhook(env, scope, params.webhook)),
  implement(routes.listDeliveries, async ({ env, scope, params, query }) => {
    const { id } = await webhookRows.find(database(env), scope, params.webhook);
    return automationOf(env, scope).deliveries(id, query);
  }),
  implement(routes.resendDelivery, ({ env, scope, params }) =>
    resendDelivery(env, scope, params.webhook, params.delivery),
  ),
];
