import { DurableObject } from "cloudflare:workers";
import type { Delivery } from "../../core/contracts/automation.ts";
import type { Page, PageQuery } from "../../core/contracts/common.ts";
import { wakeBy } from "../../platform/alarm.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { logError } from "../../platform/log.ts";
import type { Scope } from "../../platform/scope.ts";
import { projectExists, type WebhookRow } from "./queries.ts";
import { nextTurnTime, takeDueTurns } from "./schedules/take-turns.ts";
import { attemptDelivery } from "./webhooks/attempt-delivery.ts";
import { DeliveryLog, type Message } from "./webhooks/delivery-log.ts";
import { takeEvents } from "./webhooks/take-events.ts";

declare module "../../platform/env.ts" {
  interface Env {
    AUTOMATION: DurableObjectNamespace<AutomationObject>;
  }
}

/** Cloudflare holds back a seventh connection, and D1 needs one. */
const MAX_SENDING = 5;
/** How soon to look again while a message is on its way, or after a pass has failed. */
const WATCH_MS = 5_000;
/** How long after a waking the write that it announced may still land. */
const SETTLE_MS = 30_000;
/** Finds an event whose publisher died before it could wake us. */
const SWEEP_MS = 3_600_000;

export function automationOf(env: Env, scope: Scope): DurableObjectStub<AutomationObject> {
  return env.AUTOMATION.getByName(scope.projectId);
}

export async function destroyAutomation(env: Env, scope: Scope): Promise<void> {
  await automationOf(env, scope).destroy();
}

/** One for each project. Its alarm takes the turns of schedules and sends webhooks. */
export class AutomationObject extends DurableObject<Env> {
  #log = new DeliveryLog(this.ctx.storage);
  /** The webhooks with a message on its way. A restart forgets them, and so sends those messages again. */
  readonly #sending = new Set<string>();

  async wake(scope: Scope): Promise<void> {
    this.ctx.storage.kv.put("waking", { scope, at: Date.now() });
    await this.ctx.storage.setAlarm(Date.now());
  }

  async send(scope: Scope, message: Message): Promise<Delivery> {
    const delivery = this.#log.add(message);
    await this.wake(scope);
    return delivery;
  }

  async resend(scope: Scope, webhookId: string, id: string): Promise<Delivery | null> {
    const delivery = this.#log.reopen(webhookId, id);
    await this.wake(scope);
    return delivery;
  }

  deliveries(webhookId: string, query: PageQuery): Page<Delivery> {
    return this.#log.page(webhookId, query);
  }

  async destroy(): Promise<void> {
    await this.ctx.storage.deleteAll();
    this.#log = new DeliveryLog(this.ctx.storage);
  }

  override async alarm(): Promise<void> {
    const waking = this.ctx.storage.kv.get<{ scope: Scope; at: number }>("waking");
    if (!waking) return;
    const startedAt = Date.now();
    try {
      if (!(await projectExists(database(this.env), waking.scope))) return await this.destroy();
      const next = await this.#work(waking.scope, startedAt);
      const settledAt = waking.at + SETTLE_MS;
      await wakeBy(this.ctx.storage, startedAt < settledAt ? Math.min(next, settledAt) : next);
    } catch (error) {
      // Cloudflare gives up on an alarm that throws six times.
      logError("automation.pass_failed", error, { project_id: waking.scope.projectId });
      await wakeBy(this.ctx.storage, Date.now() + WATCH_MS);
    }
  }

  /** Returns when there is more to do. */
  async #work(scope: Scope, startedAt: number): Promise<number> {
    const webhooks = await takeEvents(this.env, scope, this.#log);
    // An embedded command advances only its own run. The rest waits, with the alarm set, for a server.
    if (!this.env.EMBEDDED_ID) {
      this.#sendDue(scope, webhooks);
      await takeDueTurns(this.env, scope);
    }

    const enabled = webhooks.filter((webhook) => webhook.enabled);
    const times = [
      await nextTurnTime(this.env, scope),
      ...enabled.map(({ id }) => this.#log.next(id)?.dueAt ?? Date.now() + SWEEP_MS),
    ];
    // What is overdue is on its way, waits for a free connection, or has just failed.
    return Math.min(...times.map((time) => (time <= startedAt ? Date.now() + WATCH_MS : time)));
  }

  #sendDue(scope: Scope, webhooks: WebhookRow[]): void {
    const due = webhooks
      .filter(({ id, enabled }) => enabled && !this.#sending.has(id))
      .flatMap((webhook) => {
        const pending = this.#log.next(webhook.id);
        return pending && pending.dueAt <= Date.now() ? [{ webhook, pending }] : [];
      })
      .sort((a, b) => a.pending.dueAt - b.pending.dueAt);
    for (const { webhook, pending } of due.slice(0, MAX_SENDING - this.#sending.size)) {
      this.#sending.add(webhook.id);
      // Not awaited: a slow receiver must hold back neither the other receivers nor a schedule.
      const attempt = attemptDelivery(this.env, scope, this.#log, webhook, pending)
        .finally(() => this.#sending.delete(webhook.id))
        .then(() => this.ctx.storage.setAlarm(Date.now()));
      this.ctx.waitUntil(
        attempt.catch((error) => logError("webhook.attempt_failed", error, { webhook_id: webhook.id })),
      );
    }
  }
}
