import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { acknowledgeEvents, readOutbox } from "../../../platform/outbox/index.ts";
import type { Scope } from "../../../platform/scope.ts";
import { type WebhookRow, webhookRows } from "../queries.ts";
import type { DeliveryLog } from "./delivery-log.ts";
import { eventMessage } from "./messages.ts";

/** Turns every event in the outbox into a delivery for each webhook that wants it, and returns the webhooks. */
export async function takeEvents(env: Env, scope: Scope, log: DeliveryLog): Promise<WebhookRow[]> {
  const db = database(env);
  for (;;) {
    // In this order, a webhook made before an event is sure to be seen with it.
    const events = await readOutbox(db, scope);
    const known = log.webhookIds();
    const webhooks = await webhookRows.all(db, scope);
    for (const id of known) {
      const webhook = webhooks.find((candidate) => candidate.id === id);
      if (!webhook) log.forget(id);
      else if (!webhook.enabled) log.giveUp(id);
    }
    if (events.length === 0) return webhooks;

    for (const event of events) {
      const receivers = webhooks.filter((webhook) => webhook.enabled && webhook.events.includes(event.type));
      for (const webhook of receivers) log.add(eventMessage(event, webhook, scope, env.PUBLIC_URL));
    }
    await acknowledgeEvents(db, scope, events);
  }
}
