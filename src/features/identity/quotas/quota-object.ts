import { DurableObject } from "cloudflare:workers";
import type { Failure } from "../../../core/contracts/common.ts";
import { type QuotaReport, type Quotas, quotasSchema } from "../../../core/contracts/identity.ts";
import type { Env } from "../../../platform/env.ts";
import {
  callsFailure,
  endLease,
  grantLease,
  type Lease,
  type LeaseRequest,
  type Ledger,
  ledgerAt,
  storageFailure,
  usageOf,
} from "./ledger.ts";

declare module "../../../platform/env.ts" {
  interface Env {
    QUOTAS: DurableObjectNamespace<QuotaObject>;
  }
}

const DEFAULT_QUOTAS: Quotas = {
  open_calls: 5_000,
  calls_per_day: 20_000_000,
  stored_bytes: 200_000_000_000,
  requests_per_minute: 6_000,
};
const MINUTE_MS = 60_000;

/** One for each organization: its limits, and what counts against them. */
export class QuotaObject extends DurableObject<Env> {
  readonly #defaults = {
    ...DEFAULT_QUOTAS,
    ...quotasSchema.partial().parse(JSON.parse(this.env.DEFAULT_QUOTAS || "{}")),
  };
  /** In memory: the object stays awake for as long as anyone is busy enough to matter. */
  #minute = { endsAt: 0, requests: new Map<string, number>() };

  /** Counts an API request. Returns the seconds to wait, or 0 if it may go ahead. */
  admit(caller: string): number {
    const now = Date.now();
    if (now >= this.#minute.endsAt) this.#minute = { endsAt: now + MINUTE_MS, requests: new Map() };
    const count = (this.#minute.requests.get(caller) ?? 0) + 1;
    this.#minute.requests.set(caller, count);
    return count > this.#limits().requests_per_minute ? Math.ceil((this.#minute.endsAt - now) / 1000) : 0;
  }

  lease(request: LeaseRequest): Lease {
    return this.#update((ledger) => grantLease(ledger, this.#limits(), request, Date.now()));
  }

  release(holder: string, unusedCalls: number): void {
    this.#update((ledger) => endLease(ledger, holder, unusedCalls));
  }

  spend(calls: number): Failure | null {
    return this.#update((ledger) => {
      const failure = callsFailure(ledger, this.#limits(), calls);
      if (!failure) ledger.calls += calls;
      return failure;
    });
  }

  recordBytes(projectId: string, holder: string, bytes: number): Failure | null {
    const { kv } = this.ctx.storage;
    const key = `bytes:${projectId}:${holder}`;
    const growth = bytes - (kv.get<number>(key) ?? 0);
    if (bytes > 0) kv.put(key, bytes);
    else kv.delete(key);
    return this.#update((ledger) => {
      ledger.storedBytes += growth;
      return growth > 0 ? storageFailure(ledger, this.#limits()) : null;
    });
  }

  storageFailure(): Failure | null {
    return storageFailure(this.#ledger(), this.#limits());
  }

  forgetProject(projectId: string): void {
    const prefix = `bytes:${projectId}:`;
    for (const [key] of [...this.ctx.storage.kv.list({ prefix })])
      this.recordBytes(projectId, key.slice(prefix.length), 0);
  }

  report(): QuotaReport {
    return { limits: this.#limits(), usage: usageOf(this.#ledger()) };
  }

  setLimits(limits: Partial<Quotas>): QuotaReport {
    const { kv } = this.ctx.storage;
    kv.put("limits", { ...kv.get<Partial<Quotas>>("limits"), ...limits });
    return this.report();
  }

  async destroy(): Promise<void> {
    await this.ctx.storage.deleteAll();
  }

  #limits(): Quotas {
    return { ...this.#defaults, ...this.ctx.storage.kv.get<Partial<Quotas>>("limits") };
  }

  #ledger(): Ledger {
    return ledgerAt(this.ctx.storage.kv.get<Ledger>("ledger"), Date.now());
  }

  #update<Result>(change: (ledger: Ledger) => Result): Result {
    const ledger = this.#ledger();
    const result = change(ledger);
    this.ctx.storage.kv.put("ledger", ledger);
    return result;
  }
}
