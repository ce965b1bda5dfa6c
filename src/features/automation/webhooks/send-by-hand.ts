import type { Delivery } from "../../../core/contracts/automation.ts";
import { conflict, notFound } from "../../../core/errors.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { spendCalls } from "../../identity/index.ts";
import { automationOf } from "../automation-object.ts";
import { type WebhookRow, webhookRows } from "../queries.ts";
import { testMessage } from "./messages.ts";

export async function testWebhook(env: Env, scope: Scope, id: string): Promise<Delivery> {
  return automationOf(env, scope).send(scope, testMessage(await admitSending(env, scope, id), scope));
}

export async function resendDelivery(env: Env, scope: Scope, webhookId: string, id: string): Promise<Delivery> {
  await admitSending(env, scope, webhookId);
  const delivery = await automationOf(env, scope).resend(scope, webhookId, id);
  if (!delivery) throw notFound("delivery");
  return delivery;
}

async function admitSending(env: Env, scope: Scope, id: string): Promise<WebhookRow> {
  const webhook = await webhookRows.find(database(env), scope, id);
  if (!webhook.enabled) throw conflict("webhook_disabled", "This webhook is switched off. Switch it on first.");
  await spendCalls(env, scope, 1);
  return webhook;
}
