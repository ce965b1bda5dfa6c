import type { Failure } from "../../../core/contracts/common.ts";
import type { Lease, LeaseReply } from "../../../core/scheduler/allowance.ts";
import { type Ports, Scheduler } from "../../../core/scheduler/scheduler.ts";
import type { Event, Report, Restored, Workload } from "../../../core/scheduler/state.ts";
import type { Env } from "../../../platform/env.ts";
import { logError } from "../../../platform/log.ts";
import type { Scope } from "../../../platform/scope.ts";
import { leaseCalls, releaseCalls } from "../../identity/index.ts";

export interface LiveWork<Data, Changes> {
  /** Whose quota it spends, and the id that holds the lease. */
  holder: { scope: Scope; id: string };
  workload: Workload;
  restored: Restored<Data>;
  ports: Omit<Ports<Data, Changes>, "now" | "random" | "lease" | "wake">;
  /** A port threw, so the scheduler has stopped. What is stored is whole, and a new one can go on from it. */
  broke(): void;
}

/** The scheduler on the real clock and quotas, from a start to the next stop. Storage and calls are its owner's. */
export class LiveScheduler<Data, Changes> {
  readonly #env: Env;
  readonly #work: LiveWork<Data, Changes>;
  readonly #scheduler: Scheduler<Data, Changes>;
  #inbox: Report<Data, Changes>[] = [];
  #timer: { at: number; id: ReturnType<typeof setTimeout> } | null = null;
  #leasing: Promise<void> = Promise.resolve();
  #stopped = false;

  constructor(env: Env, work: LiveWork<Data, Changes>) {
    this.#env = env;
    this.#work = work;
    this.#scheduler = new Scheduler(work.workload, work.restored, {
      ...work.ports,
      now: Date.now,
      random: Math.random,
      lease: (lease) => {
        this.#leasing = this.#lease(lease).then((reply) => this.handle({ type: "leased", reply }));
      },
      wake: (at) => this.#wakeAt(at),
    });
  }

  get stopped(): boolean {
    return this.#stopped;
  }

  get waiting(): Failure | null {
    return this.#scheduler.waiting;
  }

  handle(event: Event<Data, Changes>): void {
    if (this.#stopped) return;
    try {
      this.#scheduler.handle(event);
    } catch (error) {
      logError("runner_broke", error, { run_id: this.#work.holder.id });
      this.stop();
      this.#work.broke();
    }
  }

  /** Reports that arrive together are stored in one transaction, and their slots refilled in whole batches. */
  receive(reports: Report<Data, Changes>[]): void {
    if (this.#inbox.length === 0) {
      setTimeout(() => this.handle({ type: "reported", reports: this.#inbox.splice(0) }), 0);
    }
    this.#inbox.push(...reports);
  }

  /** From here on, whatever comes back is dropped. */
  stop(): void {
    this.#stopped = true;
    this.#scheduler.stop();
    if (this.#timer) clearTimeout(this.#timer.id);
  }

  /** A lease that cannot be given back lapses by itself. */
  async releaseQuota(): Promise<void> {
    const { scope, id } = this.#work.holder;
    await this.#leasing;
    await releaseCalls(this.#env, scope, id, this.#scheduler.unusedCalls).catch(() => {});
  }

  async #lease(lease: Lease): Promise<LeaseReply> {
    const { scope, id } = this.#work.holder;
    const reply = await leaseCalls(this.#env, scope, { holder: id, ...lease }).catch(() => null);
    return reply && (reply.granted ? { open: reply.open, calls: reply.calls } : { refusal: reply.failure });
  }

  #wakeAt(at: number): void {
    if (this.#timer && this.#timer.at <= at) return;
    if (this.#timer) clearTimeout(this.#timer.id);
    const wake = (): void => {
      this.#timer = null;
      this.handle({ type: "tick" });
    };
    this.#timer = { at, id: setTimeout(wake, Math.max(1, at - Date.now())) };
  }
}
