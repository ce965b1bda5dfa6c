import type { MonitorSettings } from "../../core/contracts/monitor.ts";
import type { ResultStatus } from "../../core/contracts/score.ts";
import { observe } from "../../core/monitors/watch.ts";
import { criteriaToDraft, resultStatus } from "../../core/scoring/index.ts";
import type { Env } from "../../platform/env.ts";
import { readTrace, shardAt } from "../traces/index.ts";
import { findDue } from "./find-due.ts";
import { freezeScoring, openTraceScorer, type Scoring, type TraceScorer } from "./scorer.ts";
import { type DueTrace, type MonitorState, type Spending, spendingToday } from "./state.ts";

/** Then the monitor is read again, so that a change to it soon applies. */
const PASS_MS = 10_000;

class OverCap extends Error {}

export interface PassResult {
  hasMore: boolean;
  /** New traces have arrived that it has not looked at. */
  isBehind: boolean;
  /** Every trace of the last batch ended in an error, so going on at once would only add to them. */
  hasFault: boolean;
}

/**
 * Scores the traces that are due, for a while. It does not use the runs' scheduler, which is made for work that ends
 * and that pauses for a person: a monitor has no end, and after a fault it waits and goes on by itself.
 */
export class Pass {
  readonly #env: Env;
  readonly #kv: SyncKvStorage;
  readonly #state: MonitorState;
  readonly #settings: MonitorSettings;

  constructor(env: Env, kv: SyncKvStorage, state: MonitorState, settings: MonitorSettings) {
    this.#env = env;
    this.#kv = kv;
    this.#state = state;
    this.#settings = settings;
  }

  /** `save` stores the state. `isStopped` says that the monitor was changed or deleted meanwhile. */
  async run(save: () => void, isStopped: () => boolean): Promise<PassResult> {
    const state = this.#state;
    const deadline = Date.now() + PASS_MS;
    let scorer: TraceScorer | undefined;
    let result: PassResult = { hasMore: true, isBehind: state.queue.length > 0, hasFault: false };
    while (Date.now() < deadline && !isStopped()) {
      if (state.queue.length === 0) {
        if (!result.hasMore) break;
        result = { ...result, ...(await findDue(this.#env, state, this.#settings, this.#mayBackfill())) };
        continue;
      }
      scorer ??= await openTraceScorer(this.#env, state.scope, await this.#scoring(), () => this.#spendCall());
      const statuses = await this.#scoreBatch(scorer);
      save();
      if (statuses.length > 0 && statuses.every((status) => status === "errored")) return { ...result, hasFault: true };
    }
    return { ...result, hasMore: result.hasMore || state.queue.length > 0 };
  }

  /** Steps that a judge drafted are kept, so that every trace is rated by the same ones. */
  async #scoring(): Promise<Scoring> {
    const freeze = (draftSteps: boolean) => freezeScoring(this.#env, this.#state.scope, this.#settings, { draftSteps });
    const { judge, fingerprint, evaluators } = await freeze(false);
    if (fingerprint !== this.#state.fingerprint) {
      this.#kv.put("evaluators", (await freeze(true)).evaluators);
      Object.assign(this.#state, { fingerprint, watch: { ...this.#state.watch, blocks: [] } });
    }
    const kept = this.#kv.get("evaluators") as Scoring["evaluators"];
    // The rest is taken as it is now, since a fingerprint leaves out such things as a scorer's origin.
    const withSteps = evaluators.map((each, index) =>
      criteriaToDraft(each) === null ? each : { ...each, config: kept[index]?.config ?? each.config },
    );
    return { judge, fingerprint, evaluators: withSteps };
  }

  async #scoreBatch(scorer: TraceScorer): Promise<ResultStatus[]> {
    const state = this.#state;
    const affordable = scorer.callsPerTrace === 0 ? Infinity : Math.floor(this.#callsLeft() / scorer.callsPerTrace);
    if (affordable <= 0) {
      this.#passOver(state.queue.splice(0));
      return [];
    }
    const batch = state.queue.slice(0, Math.min(scorer.tracesAtOnce, affordable));
    // All must end before the pass does, and those that did must not be asked about again.
    const outcomes = await Promise.allSettled(batch.map((due) => this.#scoreTrace(scorer, due)));
    const unfinished = batch.filter((_, index) => outcomes[index]?.status === "rejected");
    state.queue.splice(0, batch.length, ...unfinished);
    const failure = outcomes.find((outcome) => outcome.status === "rejected");
    if (failure && !(failure.reason instanceof OverCap)) throw failure.reason;
    return outcomes.flatMap((outcome) => (outcome.status === "fulfilled" && outcome.value) || []);
  }

  async #scoreTrace(scorer: TraceScorer, { id, shard: address, isBackfill }: DueTrace): Promise<ResultStatus | null> {
    const state = this.#state;
    const shard = shardAt(this.#env, state.scope, address);
    const trace = await readTrace(shard, id);
    if (!trace || trace.monitors.some((each) => each.monitor_id === state.id && each.status !== "errored")) return null;
    const scores = await scorer.score(trace);
    const status = resultStatus(scores);
    const replaced = await shard.saveScores(id, { monitor_id: state.id, status, scores });
    if (replaced === "refused") return null;
    if (replaced) state.counts[replaced] = Math.max(0, state.counts[replaced] - 1);
    state.counts[status] += 1;
    const all = Object.values(scores);
    const reason = (all.find((score) => score.status === "errored") ?? all[0])?.reason ?? "";
    // Old traces say nothing of how the system is doing now.
    if (!isBackfill) observe(state.watch, status, reason, Date.now());
    return status;
  }

  /** New traces are let go, or they would use up tomorrow's calls too. A backfill starts over tomorrow. */
  #passOver(traces: DueTrace[]): void {
    const spending = this.#spending();
    const over_cap = spending.over_cap + traces.filter(({ isBackfill }) => !isBackfill).length;
    this.#kv.put("spending", { ...spending, over_cap });
    if (!traces.some(({ isBackfill }) => isBackfill)) return;
    this.#state.backfill = this.#kv.get<MonitorState["backfill"]>("backfill") ?? null;
    this.#kv.put("capped", { day: spending.day, cap: this.#settings.daily_judge_calls });
  }

  #mayBackfill(): boolean {
    const capped = this.#kv.get<{ day: string; cap: number }>("capped");
    return capped?.day !== this.#spending().day || capped.cap < this.#settings.daily_judge_calls;
  }

  #spending(): Spending {
    return spendingToday(this.#kv.get<Spending>("spending"));
  }

  #callsLeft(): number {
    return this.#settings.daily_judge_calls - this.#spending().judge_calls;
  }

  /** Stored before the call leaves, so that not even a crash lets the cap be passed. */
  #spendCall(): void {
    if (this.#callsLeft() <= 0) throw new OverCap();
    const spending = this.#spending();
    this.#kv.put("spending", { ...spending, judge_calls: spending.judge_calls + 1 });
  }
}
