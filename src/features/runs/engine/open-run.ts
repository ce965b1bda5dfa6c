import type { Failure } from "../../../core/contracts/common.ts";
import { isActive, type Run } from "../../../core/contracts/run.ts";
import type { ReviewDecision } from "../../../core/contracts/score.ts";
import { REPEATED_ERROR } from "../../../core/scheduler/breaker.ts";
import { failureOf } from "../../../core/validation/error-place.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { upsertReview } from "../reviews/queries.ts";
import { changesForReview } from "../reviews/run-reviews.ts";
import type { Admission } from "../storage/admit.ts";
import { setReview } from "../storage/review.ts";
import type { RunStore } from "../storage/run-store.ts";
import { Driver } from "./driver.ts";
import { reportStoredBytes } from "./publish.ts";
import {
  markAskingEnded,
  markCancelled,
  markErrorsForRedoing,
  markForConfirming,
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
      const { store } = this;
      const reopened = markErrorsForRedoing(store) || markForConfirming(store) || store.state.status !== "completed";
      if (reopened) markRunning(store);
      return reopened;
    });
    return null;
  }

  /** The next conclusion finds the pending baseline, and asks for what it lacks. */
  async approve(redoesErrors: boolean): Promise<Failure | null> {
    const { store } = this;
    if (!store.state.conclusion) return STILL_RUNNING;
    await this.#reopen(() => {
      markOutdated(store);
      const reopened = redoesErrors && markErrorsForRedoing(store, true);
      if (reopened) markRunning(store);
      return reopened;
    });
    return null;
  }

  async review(result: number, evaluator: string, decision: ReviewDecision | null): Promise<string> {
    const { store } = this;
    const found = await changesForReview(this.#env, store, { result, evaluator }, decision);
    if (typeof found === "string") return found;
    await upsertReview(database(this.#env), store.plan, found.key, decision);
    store.atomically(() => {
      for (const change of found.changes) setReview(store.sql, change);
      store.update({ reviewedAt: new Date().toISOString() });
      markOutdated(store);
    });
    await this.beat();
    return "reviewed";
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
