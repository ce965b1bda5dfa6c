import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { outboxEntry, wakeOutbox } from "../../../platform/outbox/index.ts";
import { recordStoredBytes } from "../../identity/index.ts";
import { updateSummary } from "../queries.ts";
import type { RunStore } from "../storage/run-store.ts";
import { viewOf } from "./view.ts";

/** Tells D1, the webhooks and the quotas how the run stands. It is safe to repeat. */
export async function publish(env: Env, store: RunStore): Promise<void> {
  const { plan, state } = store;
  const db = database(env);
  const run = viewOf(store, null);
  const entries = state.events.map((event) => outboxEntry(db, plan.scope, { ...event, data: { run } }));
  await db.batch([updateSummary(db, plan.scope, run), ...entries]);
  await Promise.all([entries.length > 0 && wakeOutbox(env, plan.scope), reportStoredBytes(env, store)]);
}

export async function reportStoredBytes(env: Env, { plan, storedBytes }: RunStore): Promise<void> {
  await recordStoredBytes(env, plan.scope, plan.id, storedBytes);
}
