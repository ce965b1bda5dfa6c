import type { Failure } from "../../../core/contracts/common.ts";
import type { Run } from "../../../core/contracts/run.ts";
import { isActive } from "../../../core/contracts/run-status.ts";
import { failureOf } from "../../../core/validation/error-place.ts";
import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import { logError } from "../../../platform/log.ts";
import { Concluder } from "../conclusion/concluder.ts";
import { isPairwise } from "../plan.ts";
import type { Admission } from "../storage/admit.ts";
import type { RunStore } from "../storage/run-store.ts";
import { stopCallers } from "./caller-pool.ts";
import type { Event, Job, JobEnd } from "./lifecycle/events.ts";
import { Lifecycle, type LifePorts } from "./lifecycle/lifecycle.ts";
import { publish, reportStoredBytes } from "./publish.ts";
import { Runner } from "./runner.ts";
import { viewOf } from "./view.ts";
import type { Watchers } from "./watchers.ts";
import { workloadOf } from "./workload.ts";

/** How soon a run goes on after a crash. */
export const HEARTBEAT_MS = 5_000;

const DISK_CHECK_MS = 500;
const DISK_FULL: Failure = {
  code: "disk_full",
  message:
    "The disk that holds Plumbline's store is full. Delete old runs or datasets, or make room on it, then resume.",
};

/** The shell around a run's life cycle: it performs the effects, and decides nothing. */
export class OpenRun {
  readonly store: RunStore;
  readonly life: Lifecycle;
  readonly #env: Env;
  readonly #watchers: Watchers;
  readonly #concluder: Concluder;
  /** The last one started, which keeps its share of the quota until that is released. */
  #runner: Runner | null = null;
  #whenIdle: (() => void)[] = [];
  #diskCheckedAt = Date.now();

  constructor(env: Env, storage: DurableObjectStorage, store: RunStore, watchers: Watchers) {
    this.store = store;
    this.#env = env;
    this.#watchers = watchers;
    this.#concluder = new Concluder(env, store);
    this.life = new Lifecycle(env.EMBEDDED_ID ?? null, this.#ports(storage));
  }

  view(): Run {
    const runner = isActive(this.store.state.status) && !this.#runner?.stopped ? this.#runner : null;
    return { ...viewOf(this.store, runner?.remainingMs ?? null), waiting: runner?.waiting ?? undefined };
  }

  /** Resolves once the event has been acted on, and nothing is left to do but the calls themselves. */
  settle(event: Event): Promise<void> {
    return new Promise((resolve) => {
      this.#whenIdle.push(resolve);
      this.notify(event);
    });
  }

  /** For an event whose sender can do nothing about a failure. */
  notify(event: Event): void {
    try {
      this.life.handle(event);
    } catch (error) {
      logError("run_step_failed", error, { run_id: this.store.plan.id });
    }
  }

  alarm(): void {
    this.notify({ type: "alarm" });
    if (!this.life.mayRun) return;
    this.#runner?.handle({ type: "tick" });
    this.#checkDisk();
    reportStoredBytes(this.#env, this.store).catch(() => {});
  }

  wants(index: number): boolean {
    return isActive(this.store.state.status) && this.store.state.admitted === index;
  }

  /** A chunk that comes twice, or out of turn, is dropped. */
  admit(index: number, admission: Admission): void {
    if (!this.wants(index)) return;
    try {
      // First, so that a run which is still queued has never made a call.
      this.life.handle({ type: "cases_arrived" });
      this.store.admit(admission);
    } catch (error) {
      this.notify({ type: "pause", reason: failureOf(error) });
      return;
    }
    this.#runner?.handle({ type: "admitted", chunks: this.store.state.admitted });
  }

  #ports(storage: DurableObjectStorage): LifePorts {
    const { store } = this;
    return {
      state: () => store.state,
      moment: () => ({ now: new Date().toISOString(), newEventId: () => newId("evt") }),
      store: (state, results) => {
        store.change(state, results);
        if (results?.type === "add_attempts") this.#concluder.tookWave(state.revision);
      },
      startScheduler: () => {
        this.#runner = null;
        this.#runner = new Runner(this.#env, store, (event) => {
          this.notify(event);
          this.#watchers.changed();
          this.#checkDisk();
        });
        this.#runner.handle({ type: "tick" });
      },
      stopScheduler: () => this.#runner?.stop(),
      pauseScheduler: (reason) => this.#runner?.handle({ type: "pause", reason }),
      // An alarm that nothing needs would keep the object in memory, with its files open.
      setAlarm: (isSet) => void (isSet ? storage.setAlarm(Date.now() + HEARTBEAT_MS) : storage.deleteAlarm()),
      begin: (job) => void this.#perform(job).then((end) => this.notify(end)),
      idle: () => {
        for (const resolve of this.#whenIdle.splice(0)) resolve();
        if (isActive(store.state.status)) this.#watchers.changed();
        else this.#watchers.stopped();
      },
    };
  }

  async #perform(job: Job): Promise<JobEnd> {
    const { store } = this;
    try {
      if (job === "conclude") {
        const conclusion = await this.#concluder.next();
        const isVariant = Boolean(store.plan.experiment) || isPairwise(store.plan);
        return { type: "concluded", conclusion, extraAttempts: store.tally.extraAttempts, isVariant };
      }
      if (job === "publish") await publish(this.#env, store);
      else if (job === "release_quota") await this.#runner?.releaseQuota();
      else await stopCallers(this.#env, store.plan, workloadOf(store.plan));
      return { type: "job_done" };
    } catch (error) {
      logError("run_step_failed", error, { run_id: store.plan.id });
      return { type: "job_failed" };
    }
  }

  #checkDisk(): void {
    if (Date.now() - this.#diskCheckedAt < DISK_CHECK_MS) return;
    this.#diskCheckedAt = Date.now();
    this.#env.DISK?.fetch("http://disk/").then(
      ({ ok }) => ok || this.notify({ type: "pause", reason: DISK_FULL }),
      () => {},
    );
  }
}
