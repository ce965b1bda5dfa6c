import type { Failure } from "../../core/contracts/common.ts";
import type { JudgeCall } from "../../core/contracts/score.ts";
import { type DraftProgress, takeDraftStep } from "../../core/drafting/draft-step.ts";
import type { Passage } from "../../core/drafting/passages.ts";
import { duplicateFinder } from "../../core/drafting/similarity.ts";
import { AppError } from "../../core/errors.ts";
import { CALLS_PER_CALLER } from "../../core/scheduler/lane.ts";
import type { Report, Save } from "../../core/scheduler/state.ts";
import { newWork, type Step, type Work } from "../../core/scheduler/step.ts";
import type { Env } from "../../platform/env.ts";
import { logError } from "../../platform/log.ts";
import { type OpenJudge, openJudge } from "../judges/index.ts";
import { LiveScheduler, outcomeOfJudgeFault } from "../runs/index.ts";
import type { DraftingStore, Ending, Item, StoredDrafting } from "./store.ts";

const LANE = "judge";

interface Changes {
  call: JudgeCall;
  ending: Ending | null;
}

export interface DrafterListener {
  paused(reason: Failure): void;
  drained(): void;
  broke(): void;
}

export function workAt(index: number, data: DraftProgress): Work<DraftProgress> {
  return newWork(index, { lane: LANE, data });
}

/** Takes one drafting's steps as the scheduler allows, from a start to the next stop. */
export class Drafter {
  readonly id: string;
  readonly scheduler: LiveScheduler<DraftProgress, Changes>;
  readonly #env: Env;
  readonly #store: DraftingStore;
  readonly #drafting: StoredDrafting;
  readonly #isDuplicate = duplicateFinder();
  readonly #stopping = new AbortController();
  #judge: OpenJudge | undefined;
  #passages: Passage[] | undefined;

  constructor(env: Env, store: DraftingStore, drafting: StoredDrafting, listener: DrafterListener) {
    const { scope, judge, view } = drafting;
    this.id = view.id;
    this.#env = env;
    this.#store = store;
    this.#drafting = drafting;
    for (const { ending } of store.items(view.id)) {
      if (ending?.kind !== "drafted") continue;
      const { input, expected_output, quote } = ending.draft;
      this.#isDuplicate({ input, answer: quote === null ? null : expected_output });
    }
    // The object makes the calls itself, so that it sees each draft before the next and can refuse a duplicate.
    const concurrency = Math.min(judge.concurrency, CALLS_PER_CALLER);
    const lanes = { [LANE]: { party: "The judge", concurrency, maxRetries: judge.max_retries, metered: true } };
    const workedBefore = view.calls > 0;
    this.scheduler = new LiveScheduler(env, {
      holder: { scope, id: view.id },
      workload: { lanes, chunks: 0 },
      restored: { admitted: 0, workedBefore, watchForRepeatedError: !workedBefore, holders: [] },
      ports: {
        save: (saves) => store.atomically(() => this.#save(saves)),
        load(after) {
          const open = store.items(view.id).filter(({ work, ending }) => work.id > after && !ending);
          return { pending: open.map(({ work }) => ({ work, size: 0 })), cursor: view.counts.total, more: false };
        },
        reopen: () =>
          store.atomically(() => reopenErrors(store, view.id, ({ work }) => work.transientIn !== null && !work.redone)),
        dispatch: (_, works) => {
          for (const work of works) void this.#take(work).then((report) => this.scheduler.receive([report]));
        },
        askForChunk() {},
        paused: listener.paused,
        drained: listener.drained,
      },
      broke: listener.broke,
    });
  }

  stop(): Promise<void> {
    this.scheduler.stop();
    this.#stopping.abort();
    return this.scheduler.releaseQuota();
  }

  /** Never rejects. */
  async #take({ id, step }: Work<DraftProgress>): Promise<Report<DraftProgress, Changes>> {
    const { scope, judge } = this.#drafting;
    const { signal } = this.#stopping;
    const done: Step<DraftProgress> = { lane: null, data: step.data };
    try {
      this.#judge ??= await openJudge(this.#env, scope, judge);
      const taken = await takeDraftStep(this.#store.item(this.id, id).assignment, step.data, {
        // Whoever drafts again wants other drafts.
        judge: this.#judge({ bypassCache: true, signal }),
        passages: () => (this.#passages ??= this.#store.passages(this.id)),
        isDuplicate: this.#isDuplicate,
      });
      if (!("call" in taken)) return { id, outcome: outcomeOfJudgeFault(taken, step, done), changes: null };
      const { call, ...result } = taken;
      const [next, ending] =
        result.kind === "continues" ? [{ lane: LANE, data: result.progress }, null] : [done, result];
      return { id, outcome: { kind: "advanced", next }, changes: { call, ending } };
    } catch (error) {
      if (error instanceof AppError) {
        const failure = { code: error.code, message: error.message };
        return { id, outcome: { kind: "exhausted", error: failure, retry: step }, changes: null };
      }
      if (!signal.aborted) logError("draft_step_failed", error, { drafting_id: this.id });
      return { id, outcome: { kind: "lost" }, changes: null };
    }
  }

  /** It never adds work. */
  #save(saves: Save<DraftProgress, Changes>[]): void {
    const drafting = this.#store.get(this.id) as StoredDrafting;
    const { view } = drafting;
    for (const { work, changes, gaveUp } of saves) {
      const ending: Ending | null = gaveUp ? { kind: "errored", reason: gaveUp.error } : (changes?.ending ?? null);
      this.#store.putItem(this.id, { ...this.#store.item(this.id, work.id), work, ending });
      if (ending) view.counts[ending.kind] += 1;
      if (!changes) continue;
      const cost = changes.call.cost_usd;
      view.calls += 1;
      view.cost_usd = view.cost_usd === null || cost === null ? null : view.cost_usd + cost;
    }
    this.#store.put(drafting);
  }
}

/** Sets cases that errored to be taken up where they stopped, and returns whether there were any. */
export function reopenErrors(store: DraftingStore, id: string, matches: (item: Item) => boolean = () => true): boolean {
  const errored = store.items(id).filter((item) => item.ending?.kind === "errored" && matches(item));
  for (const item of errored) {
    const work = { ...workAt(item.work.id, item.work.step.data), redone: true };
    store.putItem(id, { ...item, work, ending: null });
  }
  const { counts } = (store.get(id) as StoredDrafting).view;
  store.change(id, { counts: { ...counts, errored: counts.errored - errored.length } });
  return errored.length > 0;
}
