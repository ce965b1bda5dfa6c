import type { Failure } from "../../../core/contracts/common.ts";
import type { Lease, LeaseReply } from "../../../core/scheduler/allowance.ts";
import { SAME_ERRORS_TO_PAUSE } from "../../../core/scheduler/breaker.ts";
import { type Ports, Scheduler } from "../../../core/scheduler/scheduler.ts";
import type { Event } from "../../../core/scheduler/state.ts";
import type { Env } from "../../../platform/env.ts";
import { logError } from "../../../platform/log.ts";
import { leaseCalls, releaseCalls } from "../../identity/index.ts";
import type { Progress } from "../model/progress.ts";
import { holders, loadPending, taskFor } from "../storage/pending.ts";
import type { Changes } from "../storage/records.ts";
import type { RunStore } from "../storage/run-store.ts";
import { finishedCount } from "../storage/tally.ts";
import type { TaskReport } from "./caller/messages.ts";
import { CallerPool } from "./caller-pool.ts";
import { workloadOf } from "./workload.ts";

export interface RunnerListener {
  progressed(): void;
  paused(reason: Failure): void;
  drained(): void;
  /** Storage failed, so the runner has stopped. What is stored is whole, and a new runner can go on from it. */
  broke(): void;
}

/** Connects the scheduler to storage, Callers, the queue, the quotas and the clock, from a start to the next stop. */
export class Runner {
  readonly #env: Env;
  readonly #store: RunStore;
  readonly #listener: RunnerListener;
  readonly #scheduler: Scheduler<Progress, Changes>;
  readonly #pool: CallerPool;
  readonly #start: { at: number; finished: number };
  #inbox: TaskReport[] = [];
  #timer: { at: number; id: ReturnType<typeof setTimeout> } | null = null;
  #leasing: Promise<void> = Promise.resolve();
  #stopped = false;

  constructor(env: Env, store: RunStore, listener: RunnerListener) {
    const { plan, state, sql, tally } = store;
    const workedBefore = finishedCount(tally) > tally.counts.errored;
    const watchForRepeatedError = plan.total > SAME_ERRORS_TO_PAUSE && !workedBefore;
    const restored = {
      admitted: state.admitted,
      workedBefore,
      watchForRepeatedError,
      holders: holders(sql, plan.repeats),
    };
    this.#env = env;
    this.#store = store;
    this.#listener = listener;
    this.#start = { at: Date.now(), finished: finishedCount(tally) };
    this.#pool = new CallerPool(env, plan, (reports) => this.#receive(reports));
    this.#scheduler = new Scheduler(workloadOf(plan), restored, this.#ports());
  }

  get remainingMs(): number | null {
    const finished = finishedCount(this.#store.tally);
    const sinceStart = finished - this.#start.finished;
    if (sinceStart <= 0) return null;
    return Math.round(((Date.now() - this.#start.at) / sinceStart) * (this.#store.plan.total - finished));
  }

  get waiting(): Failure | null {
    return this.#scheduler.waiting;
  }

  handle(event: Event<Progress, Changes>): void {
    if (this.#stopped) return;
    try {
      this.#scheduler.handle(event);
    } catch (error) {
      logError("runner_broke", error, { run_id: this.#store.plan.id });
      this.stop();
      this.#listener.broke();
    }
  }

  /** From here on, whatever comes back is dropped. */
  stop(): void {
    this.#stopped = true;
    if (this.#timer) clearTimeout(this.#timer.id);
  }

  /** A lease that cannot be given back lapses by itself. */
  async releaseQuota(): Promise<void> {
    const { scope, id } = this.#store.plan;
    await this.#leasing;
    await releaseCalls(this.#env, scope, id, this.#scheduler.unusedCalls).catch(() => {});
  }

  #ports(): Ports<Progress, Changes> {
    const { sql, plan } = this.#store;
    return {
      now: Date.now,
      random: Math.random,
      save: (saves) => {
        this.#store.save(saves);
        this.#listener.progressed();
        return saves.some(({ work }) => work.id >= plan.total);
      },
      load: (after, limit) => loadPending(sql, plan.repeats, after, limit),
      reopen: (lanes) => this.#store.reopenTransientErrors(lanes),
      dispatch: (caller, works) => {
        const tasks = works.map((work) => taskFor(sql, work));
        void this.#pool.assign(caller, tasks);
      },
      // A message that could not be sent is one more that was lost.
      askForChunk: (index) => void this.#env.CHUNKS.send({ scope: plan.scope, runId: plan.id, index }).catch(() => {}),
      lease: (lease) => {
        this.#leasing = this.#lease(lease).then((reply) => this.handle({ type: "leased", reply }));
      },
      wake: (at) => this.#wakeAt(at),
      paused: (reason) => this.#listener.paused(reason),
      drained: () => this.#listener.drained(),
    };
  }

  /** Reports that arrive together are stored in one transaction, and their slots refilled in whole batches. */
  #receive(reports: TaskReport[]): void {
    if (this.#inbox.length === 0) {
      setTimeout(() => this.handle({ type: "reported", reports: this.#inbox.splice(0) }), 0);
    }
    this.#inbox.push(...reports);
  }

  async #lease(lease: Lease): Promise<LeaseReply> {
    const { scope, id } = this.#store.plan;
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
