import type { Failure } from "../../../core/contracts/common.ts";
import { isActive, type Run } from "../../../core/contracts/run.ts";
import type { ExtraAttemptGoal } from "../../../core/contracts/verdict.ts";
import { REPEATED_ERROR } from "../../../core/scheduler/breaker.ts";
import { failureOf } from "../../../core/validation/error-place.ts";
import type { Env } from "../../../platform/env.ts";
import type { Admission } from "../storage/admit.ts";
import { type ReviewInput, setReview } from "../storage/review.ts";
import type { RunStore } from "../storage/run-store.ts";
import { Driver } from "./driver.ts";
import { reportStoredBytes } from "./publish.ts";
import {
  markAsking,
  markAskingEnded,
  markCancelled,
  markErrorsForRedoing,
  markOutdated,
  markRunning,
} from "./status.ts";
import { viewOf } from "./view.ts";
import type { Watchers } from "./watchers.ts";

/** How soon a run goes on after a crash. */
export const HEARTBEAT_MS = 5_000;

const STILL_RUNNING: Failure = { code: "run_active", message: "This run is still going. Wait for it, or cancel it." };

/** What can be done to a run that exists. A refusal is a value, since errors do not survive RPC. */
export class OpenRun {
  readonly store: RunStore;
  readonly #env: Env;
  readonly #storage: DurableObjectStorage;
  readonly #watchers: Watchers;
  readonly #driver: Driver;

  constructor(env: Env, storage: DurableObjectStorage, store: RunStore, watchers: Watchers) {
    this.store = store;
    this.#env = env;
    this.#storage = storage;
    this.#watchers = watchers;
    this.#driver = new Driver(env, store, watchers);
  }

  view(): Run {
    const runner = this.#active ? this.#driver.runner : null;
    return { ...viewOf(this.store, runner?.remainingMs ?? null), waiting: runner?.waiting ?? undefined };
  }

  /** A stopped run is shown once its verdict and its row in lists have caught up with it. */
  async settledView(waitMs = 0): Promise<Run> {
    if (this.#active && waitMs > 0) await this.#watchers.wait(waitMs);
    if (!this.#active) await this.#driver.advance();
    return this.view();
  }

  /** The alarm stays set for as long as anything is left to do, since it is what wakes a run after a crash. */
  async beat(): Promise<void> {
    const { status, unpublished, outdated } = this.store.state;
    if (!this.#active && unpublished === 0 && !(outdated && status === "completed")) return;
    await this.#storage.setAlarm(Date.now() + HEARTBEAT_MS);
    this.#driver.runner?.handle({ type: "tick" });
    void this.#driver.advance();
  }

  async reportSize(): Promise<void> {
    if (this.#driver.mayRun) await reportStoredBytes(this.#env, this.store).catch(() => {});
  }

  wants(index: number): boolean {
    return this.#active && this.store.state.admitted === index;
  }

  /** A chunk that comes twice, or out of turn, is dropped. */
  admit(index: number, admission: Admission): void {
    if (!this.wants(index)) return;
    const { store } = this;
    const starts = store.state.status === "queued";
    try {
      store.atomically(() => {
        store.admit(admission);
        if (starts) markRunning(store);
      });
    } catch (error) {
      this.pause(failureOf(error));
      return;
    }
    this.#driver.runner?.handle({ type: "admitted", chunks: store.state.admitted });
    if (starts) void this.#driver.advance();
  }

  pause(reason: Failure): void {
    this.#driver.runner?.handle({ type: "pause", reason });
  }

  async cancel(): Promise<void> {
    if (!this.#active && this.store.state.status !== "paused") return;
    this.#driver.halt();
    // A run that has its verdict is open only for an approval.
    const { store } = this;
    store.atomically(() => (store.state.conclusion ? markAskingEnded(store) : markCancelled(store)));
    await this.beat();
  }

  async resume(): Promise<void> {
    const { status, pauseReason } = this.store.state;
    if (status === "completed") return;
    await this.#reopen(() => {
      if (this.#active) return false;
      // Whoever resumes has mended the cause, and would not want its errors left in the run.
      if (pauseReason?.code === REPEATED_ERROR) markErrorsForRedoing(this.store);
      markRunning(this.store);
      return true;
    });
  }

  async retry(): Promise<Failure | null> {
    if (this.#driver.mayRun) return STILL_RUNNING;
    await this.#reopen(() => {
      const reopened = markErrorsForRedoing(this.store) || this.store.state.status !== "completed";
      if (reopened) markRunning(this.store);
      return reopened;
    });
    return null;
  }

  async askAgain(goal: ExtraAttemptGoal): Promise<Failure | null> {
    const { store } = this;
    if (!store.state.conclusion) return STILL_RUNNING;
    await this.#reopen(() => {
      if (store.state.status === "completed" && markAsking(store, goal)) return true;
      // Another approval is making the attempts, or has made them. The next conclusion finds this one.
      markOutdated(store);
      return false;
    });
    return null;
  }

  async review(id: number, evaluator: string, review: ReviewInput | null): Promise<ReturnType<typeof setReview>> {
    const { store } = this;
    const outcome = store.atomically(() => {
      const set = setReview(store.sql, id, evaluator, review);
      if (set === "reviewed") markOutdated(store);
      return set;
    });
    await this.beat();
    return outcome;
  }

  close(): Promise<void> {
    return this.#driver.close();
  }

  get #active(): boolean {
    return isActive(this.store.state.status);
  }

  async #reopen(change: () => boolean): Promise<void> {
    const changed = this.store.atomically(() => {
      this.store.update({ owner: this.#env.EMBEDDED_ID ?? null });
      return change();
    });
    if (changed) this.#driver.halt();
    await this.beat();
  }
}
