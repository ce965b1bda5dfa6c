import type { Failure } from "../../../core/contracts/common.ts";
import { isActive } from "../../../core/contracts/run.ts";
import type { Env } from "../../../platform/env.ts";
import { logError } from "../../../platform/log.ts";
import { Concluder } from "../conclusion/concluder.ts";
import type { RunStore } from "../storage/run-store.ts";
import { stopCallers } from "./caller-pool.ts";
import { publish } from "./publish.ts";
import { Runner } from "./runner.ts";
import { markAsking, markChanged, markCompleted, markPaused } from "./status.ts";
import type { Watchers } from "./watchers.ts";
import { workloadOf } from "./workload.ts";

const FAULTS_TO_PAUSE = 12;
const OUR_FAULT: Failure = {
  code: "internal_error",
  message: "Plumbline kept failing to store or conclude this run. No result is lost: resume it to try again.",
};

/**
 * Does whatever a run's stored state calls for, one step at a time. Any step may fail or be cut off, and is then
 * taken again at the next alarm.
 */
export class Driver {
  readonly #env: Env;
  readonly #store: RunStore;
  readonly #watchers: Watchers;
  readonly #concluder: Concluder;
  #runner: Runner | null = null;
  /** Calls from before a restart or a stop may still be open. */
  #strayCalls: boolean;
  #quotaHolder: Runner | null = null;
  #drained = false;
  #faults = 0;
  #closed = false;
  #advancing: Promise<void> | null = null;

  constructor(env: Env, store: RunStore, watchers: Watchers) {
    this.#env = env;
    this.#store = store;
    this.#watchers = watchers;
    this.#concluder = new Concluder(env, store);
    this.#strayCalls = store.state.status === "running" || store.state.status === "paused";
  }

  get runner(): Runner | null {
    return this.#runner;
  }

  /** Opening a store wakes every run in it, and an embedded command must advance only its own. */
  get mayRun(): boolean {
    const { status, owner } = this.#store.state;
    return isActive(status) && (!this.#env.EMBEDDED_ID || this.#env.EMBEDDED_ID === owner);
  }

  /** Never rejects. It ends when nothing is left to do but the calls themselves. */
  advance(): Promise<void> {
    this.#advancing ??= Promise.resolve().then(() => this.#takeSteps());
    return this.#advancing;
  }

  /** Drops what is in memory and in flight. The next `advance` goes on from storage, if the run is active. */
  halt(): void {
    this.#strayCalls ||= this.#runner !== null;
    this.#dropRunner();
    this.#drained = false;
  }

  async close(): Promise<void> {
    this.halt();
    this.#closed = true;
    await this.advance();
  }

  async #takeSteps(): Promise<void> {
    try {
      for (let step = this.#nextStep(); step; step = this.#nextStep()) await step();
    } catch (error) {
      logError("run_step_failed", error, { run_id: this.#store.plan.id });
      // Failing to publish is no reason to stop calls that are going well.
      if (!this.#runner) this.#noteFault();
    } finally {
      this.#advancing = null;
      if (isActive(this.#store.state.status)) this.#watchers.changed();
      else this.#watchers.stopped();
    }
  }

  #nextStep(): (() => Promise<void> | void) | null {
    const { state } = this.#store;
    const stopped = this.#closed || state.status === "cancelled";
    if (this.#strayCalls && (stopped || this.mayRun)) return () => this.#stopStrayCalls();
    if (this.#quotaHolder && (!this.#runner || state.status === "paused")) return () => this.#releaseQuota();
    if (this.#closed) return null;
    if (this.mayRun && this.#drained) return () => this.#conclude();
    if (this.mayRun && !this.#runner) return () => this.#startRunner();
    if (state.status === "completed" && state.outdated) return () => this.#conclude();
    return state.unpublished > 0 ? () => publish(this.#env, this.#store) : null;
  }

  async #stopStrayCalls(): Promise<void> {
    const { plan } = this.#store;
    this.#strayCalls = false;
    await stopCallers(this.#env, plan, workloadOf(plan));
  }

  async #releaseQuota(): Promise<void> {
    const holder = this.#quotaHolder;
    this.#quotaHolder = null;
    await holder?.releaseQuota();
  }

  #startRunner(): void {
    const store = this.#store;
    const runner = new Runner(this.#env, store, {
      progressed: () => {
        this.#faults = 0;
        this.#watchers.changed();
        if (store.state.status !== "paused") return;
        markChanged(store);
        void this.advance();
      },
      // The runner stays, to store what the calls in flight bring back.
      paused: (reason) => {
        markPaused(store, reason);
        void this.advance();
      },
      drained: () => {
        this.#dropRunner();
        this.#drained = true;
        void this.advance();
      },
      broke: () => {
        this.halt();
        this.#noteFault();
      },
    });
    this.#runner = runner;
    this.#quotaHolder = runner;
    runner.handle({ type: "tick" });
    if (!this.#runner && !this.#drained) throw new Error("The runner broke as it started.");
  }

  async #conclude(): Promise<void> {
    const store = this.#store;
    const { status, revision } = store.state;
    const conclusion = await this.#concluder.next();
    if (this.#closed || store.state.status !== status || store.state.revision !== revision) return;
    if ("verdict" in conclusion) markCompleted(store, conclusion);
    else {
      store.atomically(() => markAsking(store, conclusion.ask));
      this.#concluder.tookWave(store.state.revision);
    }
    this.#drained = false;
  }

  #dropRunner(): void {
    this.#runner?.stop();
    this.#runner = null;
  }

  #noteFault(): void {
    this.#faults += 1;
    if (this.#faults < FAULTS_TO_PAUSE || !isActive(this.#store.state.status)) return;
    this.#faults = 0;
    markPaused(this.#store, OUR_FAULT);
  }
}
