import { SAME_ERRORS_TO_PAUSE } from "../../../core/scheduler/breaker.ts";
import type { Env } from "../../../platform/env.ts";
import type { Progress } from "../model/progress.ts";
import type { Changes } from "../model/records.ts";
import { discardPacked, runPrefix } from "../storage/packed.ts";
import { holders, loadPending, taskFor } from "../storage/pending.ts";
import type { RunStore } from "../storage/run-store.ts";
import { finishedCount } from "../storage/tally.ts";
import { CallerPool } from "./caller-pool.ts";
import type { Event } from "./lifecycle/events.ts";
import { LiveScheduler } from "./live-scheduler.ts";
import { workloadOf } from "./workload.ts";

export type SchedulerEvent = Extract<Event, { type: "progressed" | "paused" | "drained" | "broke" }>;

/** Connects the scheduler to a run's storage, its Callers and the queue. */
export class Runner extends LiveScheduler<Progress, Changes> {
  readonly #store: RunStore;
  readonly #start: { at: number; finished: number };

  constructor(env: Env, store: RunStore, notify: (event: SchedulerEvent) => void) {
    const { plan, state, tally } = store;
    const workedBefore = finishedCount(tally) > tally.counts.errored;
    const pool = new CallerPool(env, plan, (reports) => this.receive(reports));
    super(env, {
      holder: plan,
      workload: workloadOf(plan),
      restored: {
        admitted: state.admitted,
        workedBefore,
        watchForRepeatedError: plan.total > SAME_ERRORS_TO_PAUSE && !workedBefore,
        holders: holders(store),
      },
      ports: {
        save(saves) {
          const unused = store.save(saves);
          if (unused.length > 0) discardPacked(env, runPrefix(plan.scope, plan.id), unused).catch(() => {});
          notify({ type: "progressed" });
        },
        load: (after, limit) => loadPending(store, after, limit),
        reopen: (lanes) => store.reopenTransientErrors(lanes),
        dispatch(caller, works) {
          const tasks = works.map((work) => taskFor(store, work));
          void pool.assign(caller, tasks);
        },
        // A message that could not be sent is one more that was lost.
        askForChunk: (index) => void env.CHUNKS.send({ scope: plan.scope, runId: plan.id, index }).catch(() => {}),
        paused: (reason) => notify({ type: "paused", reason }),
        drained: () => notify({ type: "drained" }),
      },
      broke: () => notify({ type: "broke" }),
    });
    this.#store = store;
    this.#start = { at: Date.now(), finished: finishedCount(tally) };
  }

  get remainingMs(): number | null {
    const finished = finishedCount(this.#store.tally);
    const sinceStart = finished - this.#start.finished;
    if (sinceStart <= 0) return null;
    return Math.round(((Date.now() - this.#start.at) / sinceStart) * (this.#store.plan.total - finished));
  }
}
