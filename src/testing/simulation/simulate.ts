import assert from "node:assert/strict";
import type { Failure } from "../../core/contracts/common.ts";
import type { Lease, LeaseReply } from "../../core/scheduler/allowance.ts";
import { type Ports, Scheduler } from "../../core/scheduler/scheduler.ts";
import type { Event } from "../../core/scheduler/state.ts";
import type { Progress } from "../../features/runs/model/progress.ts";
import { Agenda } from "./agenda.ts";
import { SimulatedCallers } from "./callers.ts";
import { Dice, drawScenario, type Scenario } from "./scenario.ts";
import { type Gain, SimulatedStore } from "./store.ts";

export interface Totals {
  results: number;
  calls: number;
  crashes: number;
  pauses: number;
}

const MOST_STEPS = 2_000_000;

class Crash extends Error {}

/** Drives the real scheduler through one seeded schedule of faults. It throws if a promise of the engine is broken. */
export function simulate(seed: number): Totals {
  return new Simulation(seed).play();
}

class Simulation {
  readonly #dice: Dice;
  readonly #scenario: Scenario;
  readonly #store: SimulatedStore;
  readonly #totals: Totals = { results: 0, calls: 0, crashes: 0, pauses: 0 };
  readonly #agenda = new Agenda();
  #scheduler: Scheduler<Progress, Gain> | null = null;
  #callsLeft: number;
  #paused = false;
  #drained = false;

  constructor(seed: number) {
    this.#dice = new Dice(seed);
    this.#scenario = drawScenario(this.#dice);
    this.#store = new SimulatedStore(this.#scenario);
    this.#callsLeft = this.#scenario.quota.calls;
  }

  play(): Totals {
    this.#start();
    for (let steps = 0; !this.#drained; steps += 1) {
      assert.ok(steps < MOST_STEPS, "The run does not end.");
      assert.ok(this.#agenda.advance(), "The run is stuck: it has neither ended nor paused, and waits for nothing.");
    }
    this.#store.assertComplete();
    return { ...this.#totals, results: this.#store.rows.length };
  }

  #start(): void {
    const store = this.#store;
    const { admitted, hasWorked } = store;
    const restored = { admitted, workedBefore: hasWorked, watchForRepeatedError: !hasWorked, holders: store.holders() };
    this.#paused = false;
    const scheduler: Scheduler<Progress, Gain> = new Scheduler(
      this.#scenario.workload,
      restored,
      this.#ports((event) => this.#scheduler === scheduler && this.#handle(event)),
    );
    this.#scheduler = scheduler;
    this.#handle({ type: "tick" });
  }

  #handle(event: Event<Progress, Gain>): void {
    try {
      this.#scheduler?.handle(event);
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
      this.#totals.crashes += 1;
      this.#scheduler = null;
      this.#agenda.after(5_000, () => this.#start());
    }
  }

  #ports(send: (event: Event<Progress, Gain>) => void): Ports<Progress, Gain> {
    const agenda = this.#agenda;
    const callers = new SimulatedCallers(this.#scenario, this.#dice, this.#store, agenda);
    const crashing =
      <Values extends unknown[], Result>(port: (...values: Values) => Result) =>
      (...values: Values): Result => {
        this.#crashWith(this.#scenario.odds.crash);
        const result = port(...values);
        this.#crashWith(this.#scenario.odds.crash);
        return result;
      };
    return {
      now: () => agenda.now,
      random: () => this.#dice.roll(),
      save: crashing((saves) => {
        this.#crashWith(this.#scenario.odds.storageFails);
        for (const save of saves) this.#store.save(save);
        return false;
      }),
      load: crashing((after, limit) => this.#store.load(after, limit)),
      reopen: crashing((lanes) => this.#store.reopen(lanes)),
      dispatch: crashing((caller, works) => {
        assert.ok(!this.#paused, "A paused run made a call.");
        this.#totals.calls += works.length;
        callers.assign(caller, works, (report) => send({ type: "reported", reports: [report] }));
      }),
      askForChunk: crashing((index) => this.#enqueue(index)),
      lease: crashing((lease) => agenda.after(20, () => send({ type: "leased", reply: this.#grant(lease) }))),
      wake: agenda.timer(() => send({ type: "tick" })),
      paused: crashing((reason) => this.#pause(reason)),
      drained: crashing(() => {
        this.#drained = true;
      }),
    };
  }

  #enqueue(index: number): void {
    const { odds } = this.#scenario;
    const copies = this.#dice.chance(odds.messageLost) ? 0 : this.#dice.chance(odds.messageRepeated) ? 3 : 1;
    for (let copy = 0; copy < copies; copy += 1) {
      this.#agenda.after(this.#dice.between(0, 9_000), () => {
        if (this.#store.admitted !== index) return;
        this.#store.admit();
        this.#handle({ type: "admitted", chunks: this.#store.admitted });
      });
    }
  }

  #grant(lease: Lease): LeaseReply {
    if (this.#dice.chance(this.#scenario.odds.quotaUnreachable)) return null;
    if (lease.calls > 0 && this.#callsLeft === 0) return { refusal: { code: "quota", message: "It is spent." } };
    const calls = Math.min(lease.calls, this.#callsLeft);
    this.#callsLeft -= calls;
    return { open: Math.min(lease.open, this.#scenario.quota.open), calls };
  }

  /** Somebody then mends the cause and resumes, so that every schedule is played to its end. */
  #pause(reason: Failure): void {
    assert.ok(reason.code && reason.message, "The run paused without a reason.");
    const scheduler = this.#scheduler;
    this.#paused = true;
    this.#totals.pauses += 1;
    this.#callsLeft = Math.max(this.#scenario.quota.calls, this.#totals.pauses);
    this.#agenda.after(this.#dice.between(0, 90_000), () => this.#scheduler === scheduler && this.#start());
  }

  #crashWith(odds: number): void {
    if (this.#dice.chance(odds)) throw new Crash();
  }
}
