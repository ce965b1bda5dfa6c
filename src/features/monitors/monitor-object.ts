import { DurableObject } from "cloudflare:workers";
import type { AlertEvent, MonitorActivity } from "../../core/contracts/monitor.ts";
import { AppError } from "../../core/errors.ts";
import { takeFindings } from "../../core/monitors/watch.ts";
import { wakeBy } from "../../platform/alarm.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import { logError } from "../../platform/log.ts";
import { outboxEntry, wakeOutbox } from "../../platform/outbox/index.ts";
import type { Scope } from "../../platform/scope.ts";
import { type Stub, stubOf } from "../../platform/stub.ts";
import { cursorsAtEnd } from "./find-due.ts";
import { Pass, type PassResult } from "./pass.ts";
import { type MonitorRow, monitorRows } from "./queries.ts";
import { activityOf, type MonitorState, newState, type Spending, spendingToday } from "./state.ts";

declare module "../../platform/env.ts" {
  interface Env {
    MONITORS: DurableObjectNamespace<MonitorObject>;
  }
}

const IDLE_MS = 15_000;
const LONGEST_BACKOFF_MS = 600_000;
/** Longer than D1 lets a batch take: a monitor is started before its row is written. */
const WRITE_MS = 40_000;
const ALERTS_KEPT = 20;
const OWN_FAULT = { code: "internal_error", message: "Something went wrong on our side. The server's log has it." };

export function monitorOf(env: Env, scope: Scope, id: string): Stub<MonitorObject> {
  return stubOf(env.MONITORS, `${scope.projectId}/${id}`);
}

/** One for each monitor. Its alarm scores the traces that have settled, and raises alerts. */
export class MonitorObject extends DurableObject<Env> {
  #state = this.ctx.storage.kv.get<MonitorState>("state") ?? null;
  #written = JSON.stringify(this.#state);
  /** Counts changes, at each of which a pass that is under way stops. */
  #changes = 0;

  /** It takes the traces that arrive from now on, and none from the time that it was paused. */
  async start(scope: Scope, id: string): Promise<void> {
    const cursors = await cursorsAtEnd(this.env, scope);
    const fresh = { rooted: cursors, rootless: cursors, queue: [], lastTraceAt: null };
    this.#state = { ...(this.#state ?? newState(scope, id)), ...fresh };
    this.#save(this.#state);
    await this.ctx.storage.setAlarm(Date.now() + WRITE_MS);
  }

  async wake(): Promise<void> {
    this.#changes += 1;
    if (this.#state) await this.ctx.storage.setAlarm(Date.now());
  }

  async backfill(from: string | undefined): Promise<void> {
    if (!this.#state) return;
    this.#state.backfill = { cursors: {}, from, until: Date.now() };
    this.ctx.storage.kv.put("backfill", this.#state.backfill);
    this.#save(this.#state);
    await this.wake();
  }

  activity(scope: Scope, id: string): MonitorActivity {
    return activityOf(this.#state ?? newState(scope, id), spendingToday(this.ctx.storage.kv.get<Spending>("spending")));
  }

  async destroy(): Promise<void> {
    this.#state = null;
    await this.ctx.storage.deleteAll();
  }

  override async alarm(): Promise<void> {
    const state = this.#state;
    if (!state) return;
    // An embedded command advances only its own run. This waits, with the alarm set, for a server.
    if (this.env.EMBEDDED_ID) return this.#wakeIn(IDLE_MS);
    try {
      const row = await monitorRows.find(database(this.env), state.scope, state.id);
      if (row.enabled) await this.#wakeIn(await this.#work(state, row));
    } catch (error) {
      if (error instanceof AppError && error.kind === "not_found") return this.destroy();
      // Cloudflare gives up on an alarm that throws six times.
      logError("monitor.pass_failed", error, { monitor_id: state.id });
      await this.#wakeIn(IDLE_MS);
    }
  }

  /** Returns how long to wait before the next pass. */
  async #work(state: MonitorState, row: MonitorRow): Promise<number> {
    const { silence_minutes: silenceMinutes, settle_seconds } = row.settings;
    const { hasMore, isBehind, hasFault } = await this.#score(state, row);
    state.setbacks = hasFault ? state.setbacks + 1 : 0;
    const now = Date.now();
    // Traces that have not settled have not been seen yet.
    const silentMs = state.lastTraceAt === null || isBehind ? null : now - settle_seconds * 1000 - state.lastTraceAt;
    for (const finding of takeFindings(state.watch, { now, problem: state.problem, silentMs, silenceMinutes })) {
      const alert = { id: newId("alert"), ...finding, at: new Date(now).toISOString() };
      state.alerts = [alert, ...state.alerts].slice(0, ALERTS_KEPT);
      state.unpublished += 1;
    }
    this.#save(state);
    await this.#publish(state, row);
    const idle = Math.min(IDLE_MS, settle_seconds * 1000);
    if (hasFault) return Math.min(LONGEST_BACKOFF_MS, idle * 2 ** (state.setbacks - 1));
    return hasMore ? 0 : idle;
  }

  async #score(state: MonitorState, { settings }: MonitorRow): Promise<PassResult> {
    const changes = this.#changes;
    try {
      const result = await new Pass(this.env, this.ctx.storage.kv, state, settings).run(
        () => this.#save(state),
        () => this.#changes !== changes || this.#state !== state,
      );
      state.problem = null;
      return result;
    } catch (error) {
      // Such as an evaluator that was deleted, or the organization's quota. A fault of our own mostly passes.
      if (error instanceof AppError) state.problem = { code: error.code, message: error.message };
      else logError("monitor.scoring_failed", error, { monitor_id: state.id });
      if (state.setbacks >= 3) state.problem ??= OWN_FAULT;
      return { hasMore: true, isBehind: true, hasFault: true };
    }
  }

  /** An alert is stored first, and keeps its id, so a crash neither loses it nor delivers it twice. */
  async #publish(state: MonitorState, { id, name }: MonitorRow): Promise<void> {
    if (state.unpublished === 0) return;
    const db = database(this.env);
    for (const alert of state.alerts.slice(0, state.unpublished).toReversed()) {
      const data: AlertEvent = { monitor: { id, name }, alert };
      await db.batch([outboxEntry(db, state.scope, { id: alert.id, type: "monitor.alert", data })]);
    }
    await wakeOutbox(this.env, state.scope);
    state.unpublished = 0;
    this.#save(state);
  }

  /** A pass that outlives a deletion or a new start writes nothing, and nor does one that found nothing. */
  #save(state: MonitorState): void {
    const text = JSON.stringify(state);
    if (state !== this.#state || text === this.#written) return;
    this.ctx.storage.kv.put("state", state);
    this.#written = text;
  }

  async #wakeIn(delayMs: number): Promise<void> {
    await wakeBy(this.ctx.storage, Date.now() + delayMs);
  }
}
