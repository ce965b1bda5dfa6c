import { DurableObject } from "cloudflare:workers";
import { type TraceSettings, traceSettingsSchema } from "../../../core/contracts/trace.ts";
import { AppError } from "../../../core/errors.ts";
import { wakeBy } from "../../../platform/alarm.ts";
import type { Env } from "../../../platform/env.ts";
import { logError } from "../../../platform/log.ts";
import type { Scope } from "../../../platform/scope.ts";
import { type Stub, stubOf } from "../../../platform/stub.ts";
import { recordStoredBytes } from "../../identity/index.ts";
import { getProject } from "../../projects/index.ts";
import { addressesOf, type Series, type ShardAddress, SLOTS, shardAt } from "./shards.ts";

declare module "../../../platform/env.ts" {
  interface Env {
    TRACE_CATALOGS: DurableObjectNamespace<TraceCatalogObject>;
  }
}

const DAY_MS = 86_400_000;
const SWEEP_MS = 3_600_000;
/** How far the quota's count may lag behind what is stored. */
const MEASURE_MS = 5_000;
const RETRY_MS = 60_000;

export function catalogOf(env: Env, scope: Scope): Stub<TraceCatalogObject> {
  return stubOf(env.TRACE_CATALOGS, scope.projectId);
}

/** One for each project: its trace settings and the list of its shards, which its alarm expires and measures. */
export class TraceCatalogObject extends DurableObject<Env> {
  /** Called before spans are written. */
  async open(scope: Scope): Promise<{ settings: TraceSettings; slots: Series[] }> {
    const { kv } = this.ctx.storage;
    if (this.#slots().length === 0) {
      kv.put("scope", scope);
      kv.put(
        "slots",
        Array.from({ length: SLOTS }, () => ({ first: 0, last: 0 })),
      );
    }
    await this.#sweepIn(MEASURE_MS);
    return { settings: this.settings(), slots: this.#slots() };
  }

  /** Called before a new shard is written to, so that no stored trace is ever unlisted. */
  extend({ slot, generation }: ShardAddress): void {
    this.#change(slot, (series) => ({ ...series, last: Math.max(series.last, generation) }));
  }

  shards(): ShardAddress[] {
    return addressesOf(this.#slots());
  }

  settings(): TraceSettings {
    return this.ctx.storage.kv.get<TraceSettings>("settings") ?? traceSettingsSchema.parse({});
  }

  async saveSettings(settings: TraceSettings): Promise<void> {
    this.ctx.storage.kv.put("settings", settings);
    await this.sweep();
  }

  async sweep(): Promise<void> {
    if (this.#slots().length > 0) await this.#sweepIn(0);
  }

  async destroy(scope: Scope): Promise<void> {
    const everMade = addressesOf(this.#slots().map(({ last }) => ({ first: 0, last })));
    for (const address of everMade) await shardAt(this.env, scope, address).destroy();
    await this.ctx.storage.deleteAll();
  }

  override async alarm(): Promise<void> {
    const scope = this.ctx.storage.kv.get<Scope>("scope");
    if (!scope) return;
    try {
      await this.#sweepIn((await this.#expireAndMeasure(scope)) ? 0 : SWEEP_MS);
    } catch (error) {
      if (error instanceof AppError && error.kind === "not_found") return this.destroy(scope);
      // Cloudflare gives up on an alarm that throws six times.
      logError("traces.sweep_failed", error, { project_id: scope.projectId });
      await this.#sweepIn(RETRY_MS);
    }
  }

  /** Returns whether more has expired. */
  async #expireAndMeasure(scope: Scope): Promise<boolean> {
    const limits = [(await getProject(this.env, scope)).retention_days, this.settings().retention_days];
    const before = Math.max(...limits.map((days) => (days ? Date.now() - days * DAY_MS : 0)));
    let [bytes, hasMore] = [0, false];
    for (const address of this.shards()) {
      const swept = await shardAt(this.env, scope, address).sweep(before);
      bytes += swept.bytes;
      hasMore ||= swept.hasMore;
      if (!swept.isSpent) continue;
      this.#change(address.slot, ({ first, last }) => ({
        first: first === address.generation && first < last ? first + 1 : first,
        last,
      }));
    }
    await recordStoredBytes(this.env, scope, "traces", bytes);
    return hasMore;
  }

  #slots(): Series[] {
    return this.ctx.storage.kv.get<Series[]>("slots") ?? [];
  }

  #change(slot: number, change: (series: Series) => Series): void {
    const slots = this.#slots().map((series, index) => (index === slot ? change(series) : series));
    this.ctx.storage.kv.put("slots", slots);
  }

  async #sweepIn(delayMs: number): Promise<void> {
    await wakeBy(this.ctx.storage, Date.now() + delayMs);
  }
}
