import assert from "node:assert/strict";
import { isActive } from "../../core/contracts/run-status.ts";
import type { Figures, Verdict } from "../../core/contracts/verdict.ts";
import { type Ports, Scheduler } from "../../core/scheduler/scheduler.ts";
import type { Event as SchedulerEvent } from "../../core/scheduler/state.ts";
import type { Event, Job, JobEnd } from "../../features/runs/engine/lifecycle/events.ts";
import { Lifecycle, type LifePorts } from "../../features/runs/engine/lifecycle/lifecycle.ts";
import type { Progress } from "../../features/runs/model/progress.ts";
import type { RunConclusion } from "../../features/runs/model/run-state.ts";
import { SimulatedCallers } from "./callers.ts";
import type { Gain } from "./store.ts";
import type { World } from "./world.ts";

class SimulatedFault extends Error {}

/** One instance of a run's object, until it crashes: the real life cycle and scheduler, on simulated ports. */
export class SimulatedObject {
  crashed = false;
  readonly #world: World;
  readonly #life: Lifecycle;
  #scheduler: Scheduler<Progress, Gain> | null = null;
  #holdsQuota = false;

  constructor(world: World) {
    this.#world = world;
    this.#life = new Lifecycle(null, this.#lifePorts());
  }

  handle(event: Event): void {
    if (!this.crashed) withstanding(() => this.#life.handle(event));
  }

  admit(index: number): void {
    const { state, store } = this.#world;
    if (!isActive(state.status) || store.admitted !== index) return;
    if (!withstanding(() => this.#life.handle({ type: "cases_arrived" })) || this.crashed) return;
    store.admit();
    this.#schedule({ type: "admitted", chunks: store.admitted });
  }

  #schedule(event: SchedulerEvent<Progress, Gain>): void {
    if (!this.crashed && !withstanding(() => this.#scheduler?.handle(event))) this.handle({ type: "broke" });
  }

  #lifePorts(): LifePorts {
    const world = this.#world;
    return {
      state: () => world.state,
      moment: () => ({ now: String(world.agenda.now), newEventId: () => String(world.dice.roll()) }),
      store: (state, results) => {
        this.#failWith(world.scenario.odds.storageFails);
        world.change(state, results);
      },
      startScheduler: () => this.#startScheduler(),
      stopScheduler: () => {
        this.#scheduler?.stop();
        this.#scheduler = null;
      },
      pauseScheduler: (reason) => this.#schedule({ type: "pause", reason }),
      // It is written together with what was stored before it.
      setAlarm: (isSet) => this.crashed || world.setAlarm(isSet),
      begin: (job) => this.#begin(job),
      idle: () => {
        const isOver = world.state.status === "completed" && world.state.unpublished === 0 && !world.state.outdated;
        assert.ok(this.crashed || !isOver || !this.#holdsQuota, "A finished run kept its share of the quota.");
      },
    };
  }

  #startScheduler(): void {
    this.#failWith(0);
    const { store, scenario, hasOpenCalls } = this.#world;
    assert.ok(!hasOpenCalls(), "Calls from before a stop were still open when the run went on.");
    const { admitted, hasWorked } = store;
    const restored = { admitted, workedBefore: hasWorked, watchForRepeatedError: !hasWorked, holders: store.holders() };
    const ports = this.#schedulerPorts((event) => this.#scheduler === scheduler && this.#schedule(event));
    const scheduler: Scheduler<Progress, Gain> = new Scheduler(scenario.workload, restored, ports);
    [this.#scheduler, this.#holdsQuota] = [scheduler, true];
    this.#schedule({ type: "tick" });
  }

  #schedulerPorts(send: (event: SchedulerEvent<Progress, Gain>) => void): Ports<Progress, Gain> {
    const world = this.#world;
    const { agenda, dice, scenario, store } = world;
    const callers = new SimulatedCallers(scenario, dice, store, agenda);
    const crashing =
      <Values extends unknown[], Result>(port: (...values: Values) => Result) =>
      (...values: Values): Result => {
        this.#mayCrash();
        const result = port(...values);
        this.#mayCrash();
        return result;
      };
    world.hasOpenCalls = () => callers.areBusy;
    return {
      now: () => agenda.now,
      random: () => dice.roll(),
      save: crashing((saves) => {
        this.#failWith(scenario.odds.storageFails);
        for (const save of saves) store.save(save);
        this.handle({ type: "progressed" });
      }),
      load: crashing((after, limit) => store.load(after, limit)),
      reopen: crashing((lanes) => !world.state.conclusion && store.reopen(lanes)),
      dispatch: crashing((caller, works) => {
        assert.ok(isActive(world.state.status), `A ${world.state.status} run made a call.`);
        world.totals.calls += works.length;
        callers.assign(caller, works, (report) => send({ type: "reported", reports: [report] }));
      }),
      askForChunk: crashing((index) => world.enqueue(index)),
      lease: crashing((lease) => agenda.after(20, () => send({ type: "leased", reply: world.grant(lease) }))),
      wake: agenda.timer(() => send({ type: "tick" })),
      paused: crashing((reason) => this.handle({ type: "paused", reason })),
      drained: crashing(() => this.handle({ type: "drained" })),
    };
  }

  /** A job reads the run as it begins, and has its effect as it ends. */
  #begin(job: Job): void {
    const world = this.#world;
    const { agenda, dice, scenario, state } = world;
    const conclusion = job === "conclude" ? conclusionOf(world) : null;
    if (job === "release_quota") this.#holdsQuota = false;
    agenda.after(dice.between(1, 3_000), () => {
      if (this.crashed) return;
      // The other two give up on what they cannot reach.
      const fails = (job === "conclude" || job === "publish") && dice.chance(scenario.odds.jobFails);
      if (job === "stop_callers") world.hasOpenCalls = () => false;
      if (job === "publish" && (!fails || dice.chance(0.5))) {
        world.summary = { status: state.status, revision: state.revision };
        for (const { id } of state.events) world.outbox.add(id);
      }
      const done: JobEnd = conclusion
        ? { type: "concluded", conclusion, extraAttempts: 0, isVariant: false }
        : { type: "job_done" };
      if (withstanding(() => this.#mayCrash())) this.handle(fails ? { type: "job_failed" } : done);
    });
  }

  #mayCrash(): void {
    if (!this.crashed && this.#world.dice.chance(this.#world.scenario.odds.crash)) {
      this.crashed = true;
      this.#world.totals.crashes += 1;
    }
    this.#failWith(0);
  }

  /** Nothing that a crashed instance tries has any effect. */
  #failWith(odds: number): void {
    if (this.crashed || this.#world.dice.chance(odds)) throw new SimulatedFault();
  }
}

function conclusionOf({ approvalWaves, confirmationWaves, state, store, dice }: World): RunConclusion {
  const purpose = approvalWaves > 0 ? "approval" : confirmationWaves > 0 && !state.conclusion ? "confirmation" : null;
  if (purpose) return { ask: { purpose, attempts: [["a case", dice.between(1, 8)]] } };
  const verdict = { reasons: [String(store.version)], unconfirmed: dice.chance(0.2) ? ["a case"] : [] };
  return { verdict: verdict as unknown as Verdict, figures: {} as Figures };
}

/** Returns whether `work` met no simulated fault. */
function withstanding(work: () => void): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (error instanceof SimulatedFault) return false;
    throw error;
  }
}
