import { DurableObject } from "cloudflare:workers";
import type { ApprovalForecast } from "../../../core/contracts/baseline.ts";
import type { Breakdown } from "../../../core/contracts/breakdown.ts";
import type { Failure } from "../../../core/contracts/common.ts";
import type { ResultRow, ResultRowQuery, ResultRows } from "../../../core/contracts/result.ts";
import type { Run } from "../../../core/contracts/run.ts";
import { isActive } from "../../../core/contracts/run-status.ts";
import type { ReviewDecision } from "../../../core/contracts/score.ts";
import type { CaseOutcome } from "../../../core/contracts/verdict.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { StoredBaseline } from "../../baselines/index.ts";
import { forecastBaseline } from "../approval/advance-baseline.ts";
import { refreshBaseline } from "../approval/refresh-baseline.ts";
import type { StoredResult } from "../model/records.ts";
import type { Plan } from "../plan.ts";
import { protectRun } from "../protect-run.ts";
import { registerRun } from "../queries.ts";
import type { Reviews } from "../reviews/known-reviews.ts";
import { upsertReview } from "../reviews/queries.ts";
import { changesForReview, ownReviews } from "../reviews/run-reviews.ts";
import type { Admission } from "../storage/admit.ts";
import { findBreakdowns } from "../storage/breakdowns.ts";
import { createMetadata, openMetadata } from "../storage/metadata.ts";
import { type PackedOutcomePage, packedOutcomesFrom, storedOutcomes } from "../storage/outcomes.ts";
import { hasErrors } from "../storage/pending.ts";
import { allRows, findResult, findResults, type ResultSearch, type StoredPage } from "../storage/results.ts";
import { attemptRows, findRows } from "../storage/rows.ts";
import { RunStore } from "../storage/run-store.ts";
import { replyReader } from "../storage/search.ts";
import { rowCount } from "../storage/unstarted.ts";
import { HEARTBEAT_MS, OpenRun } from "./open-run.ts";
import { viewOf } from "./view.ts";
import { Watchers } from "./watchers.ts";

declare module "../../../platform/env.ts" {
  interface Env {
    RUNS: DurableObjectNamespace<RunObject>;
  }
}

const STILL_RUNNING: Failure = { code: "run_active", message: "This run is still going. Wait for it, or cancel it." };

/** Owns one run and all of its results. Once the run is deleted, every method gives `undefined`. */
export class RunObject extends DurableObject<Env> {
  readonly #watchers = new Watchers(this.ctx, () => this.#run?.view() ?? null);
  #run: OpenRun | undefined;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    void ctx.blockConcurrencyWhile(async () => {
      const metadata = await openMetadata(ctx.storage);
      if (metadata) await this.#open(new RunStore(ctx.storage, await protectRun(env, ctx.storage, metadata)));
    });
  }

  /** Gives nothing if the idempotency key is taken, or the project is gone. */
  async create(plan: Plan): Promise<Run | undefined> {
    const { storage } = this.ctx;
    await this.ctx.blockConcurrencyWhile(async () => {
      const metadata = await createMetadata(storage, plan, this.env.EMBEDDED_ID ?? null);
      await storage.setAlarm(Date.now() + HEARTBEAT_MS);
      await this.#open(new RunStore(storage, await protectRun(this.env, storage, metadata)));
    });
    return this.#run?.view();
  }

  override alarm(): void {
    this.#run?.alarm();
  }

  override fetch(): Response {
    return this.#run ? this.#watchers.accept() : new Response(null, { status: 404 });
  }

  /** The socket only sends. */
  override webSocketMessage(): void {}

  async destroy(): Promise<void> {
    const run = this.#run;
    this.#run = undefined;
    await run?.settle({ type: "delete" });
    this.#watchers.close();
    await this.ctx.storage.deleteAll();
  }

  /** A stopped run is shown once its verdict and its row in lists have caught up with it. */
  async view(waitMs = 0): Promise<Run | undefined> {
    const run = this.#run;
    if (!run) return undefined;
    if (isActive(run.store.state.status) && waitMs > 0) await this.#watchers.wait(waitMs);
    if (!isActive(run.store.state.status)) await run.settle({ type: "wake" });
    return this.#run?.view();
  }

  plan(): Plan | undefined {
    return this.#run?.store.plan;
  }

  /** The plan, if this is the part of its source that the run lacks next. */
  planIfWanted(index: number): Plan | undefined {
    return this.#run?.wants(index) ? this.plan() : undefined;
  }

  admit(index: number, admission: Admission): void {
    this.#run?.admit(index, admission);
  }

  pause(reason: Failure): void {
    this.#run?.notify({ type: "pause", reason });
  }

  cancel(): void {
    this.#run?.life.handle({ type: "cancel" });
  }

  resume(): void {
    this.#run?.life.handle({ type: "resume" });
  }

  /** A refusal is a value, since errors do not survive RPC. */
  retry(): Failure | null | undefined {
    if (!this.#run) return undefined;
    const { life, store } = this.#run;
    if (life.mayRun) return STILL_RUNNING;
    life.handle({ type: "retry", hasErrors: hasErrors(store.sql, false) });
    return null;
  }

  approve(redoesErrors: boolean): Failure | null | undefined {
    if (!this.#run) return undefined;
    const { life, store } = this.#run;
    if (!store.state.conclusion) return STILL_RUNNING;
    life.handle({ type: "approve", redoesErrors: redoesErrors && hasErrors(store.sql, true) });
    return null;
  }

  async forecastApproval(pending: StoredBaseline, whyUnasked: string | null): Promise<ApprovalForecast | undefined> {
    return this.#read((store) => forecastBaseline(this.env, store, pending, whyUnasked));
  }

  async refreshBaseline(baseline: StoredBaseline): Promise<void> {
    await this.#read((store) => refreshBaseline(this.env, store, baseline));
  }

  async review(id: number, evaluator: string, decision: ReviewDecision | null): Promise<string | undefined> {
    if (!this.#run) return undefined;
    const { store } = this.#run;
    const found = await changesForReview(this.env, store, { result: id, evaluator }, decision);
    if (typeof found === "string") return found;
    await upsertReview(database(this.env), store.plan, found.key, decision);
    this.#run?.life.handle({ type: "review", changes: found.changes });
    return this.#run && "reviewed";
  }

  async reviews(): Promise<Reviews | undefined> {
    return this.#read((store) => ownReviews(this.env, store));
  }

  unknownCases(caseIds: string[]): string[] | undefined {
    return this.#read(({ cases }) => {
      const known = cases.positionsOf(caseIds);
      return caseIds.filter((id) => !known.has(id));
    });
  }

  async results(search: ResultSearch): Promise<StoredPage | undefined> {
    return this.#read((store) => findResults(store, search, replyReader(this.env, store.plan)));
  }

  result(id: number): StoredResult | null | undefined {
    return this.#read((store) => findResult(store, id));
  }

  async rows(query: ResultRowQuery): Promise<ResultRows | undefined> {
    return this.#read((store) => findRows(store, query, replyReader(this.env, store.plan)));
  }

  breakdowns(): Breakdown[] | undefined {
    return this.#read(({ sql }) => findBreakdowns(sql));
  }

  attempts(caseIds: string[]): ResultRow[] | undefined {
    return this.#read((store) => attemptRows(store, caseIds));
  }

  outcomesFrom(position: number, identify: boolean): PackedOutcomePage | undefined {
    return this.#read((store) => packedOutcomesFrom(store, position, identify));
  }

  outcomesOf(caseIds: string[], identify: boolean): CaseOutcome[] | undefined {
    return this.#read((store) => [...storedOutcomes(store, { caseIds, identify })]);
  }

  rowCount(): number | undefined {
    return this.#read(({ sql }) => rowCount(sql));
  }

  allRows(search: ResultSearch): StoredPage | undefined {
    return this.#read((store) => allRows(store, search));
  }

  #read<Value>(read: (store: RunStore) => Value): Value | undefined {
    return this.#run && read(this.#run.store);
  }

  /** The object and its alarm come before the row in D1, so that a crash between them leaves no dead row. */
  async #open(store: RunStore): Promise<void> {
    if (store.state.number === 0) {
      const number = await registerRun(database(this.env), store.plan, viewOf(store, null));
      if (number === null) return this.ctx.storage.deleteAll();
      store.update({ number });
    }
    this.#run = new OpenRun(this.env, this.ctx.storage, store, this.#watchers);
    this.#run.notify({ type: "wake" });
  }
}
