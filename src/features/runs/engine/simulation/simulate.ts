import assert from "node:assert/strict";
import type { Failure } from "../../../../core/contracts/common.ts";
import type { Lease, LeaseReply } from "../scheduler/allowance.ts";
import { CHARACTERS_IN_FLIGHT } from "../scheduler/bulk.ts";
import { type Ports, Scheduler } from "../scheduler/scheduler.ts";
import { CALLS_PER_CALLER, type CallerAddress, type Event } from "../scheduler/state.ts";
import type { Work } from "../scheduler/work.ts";
import { type Gain, Ledger } from "./ledger.ts";
import { respond } from "./parties.ts";
import { Dice, drawScenario, type Scenario } from "./scenario.ts";

export interface Tale {
  results: number;
  calls: number;
  crashes: number;
  pauses: number;
}

const MOST_STEPS = 2_000_000;

class Crash extends Error {}

/** Drives the real scheduler through one seeded schedule of faults. It throws if a promise of the engine is broken. */
export function simulate(seed: number): Tale {
  return new Simulation(seed).play();
}

class Simulation {
  readonly #dice: Dice;
  readonly #scenario: Scenario;
  readonly #ledger: Ledger;
  readonly #tale: Tale = { results: 0, calls: 0, crashes: 0, pauses: 0 };
  /** Latest first. */
  readonly #agenda: { at: number; happen: () => void }[] = [];
  #now = 1_000_000;
  #scheduler: Scheduler<Gain> | null = null;
  #inFlight = new Map<number, CallerAddress>();
  #wakeAt = Number.POSITIVE_INFINITY;
  #callsLeft: number;
  #paused = false;
  #drained = false;

  constructor(seed: number) {
    this.#dice = new Dice(seed);
    this.#scenario = drawScenario(this.#dice);
    this.#ledger = new Ledger(this.#scenario);
    this.#callsLeft = this.#scenario.quota.calls;
  }

  play(): Tale {
    this.#start();
    for (let steps = 0; !this.#drained; steps += 1) {
      const next = this.#agenda.pop();
      assert.ok(next, "The run is stuck: it has neither ended nor paused, and waits for nothing.");
      assert.ok(steps < MOST_STEPS, "The run does not end.");
      this.#now = next.at;
      next.happen();
    }
    this.#ledger.assertComplete();
    return { ...this.#tale, results: this.#ledger.rows.length };
  }

  #start(): void {
    const ledger = this.#ledger;
    const watchForRepeatedError = ledger.rows.every(({ work }) => work.phase !== "done");
    const restored = { admitted: ledger.admitted, watchForRepeatedError, openJobs: ledger.openJobs() };
    this.#inFlight = new Map();
    this.#wakeAt = Number.POSITIVE_INFINITY;
    this.#paused = false;
    this.#scheduler = new Scheduler(this.#scenario.settings, restored, this.#ports());
    this.#handle({ type: "tick" });
  }

  #handle(event: Event<Gain>): void {
    try {
      this.#scheduler?.handle(event);
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
      this.#tale.crashes += 1;
      this.#scheduler = null;
      this.#after(5_000, () => this.#start());
    }
  }

  #ports(): Ports<Gain> {
    const crashing =
      <Values extends unknown[], Result>(port: (...values: Values) => Result) =>
      (...values: Values): Result => {
        this.#crashWith(this.#scenario.odds.crash);
        const result = port(...values);
        this.#crashWith(this.#scenario.odds.crash);
        return result;
      };
    return {
      now: () => this.#now,
      random: () => this.#dice.roll(),
      save: crashing((saves) => {
        this.#crashWith(this.#scenario.odds.storageFails);
        for (const save of saves) this.#ledger.save(save);
      }),
      load: crashing((after, limit) => this.#ledger.load(after, limit)),
      dispatch: crashing((caller, works) => this.#dispatch(caller, works)),
      askForChunk: crashing((index) => this.#enqueue(index)),
      lease: crashing((lease) =>
        this.#unlessRestarted(20, () => this.#handle({ type: "leased", reply: this.#grant(lease) })),
      ),
      wake: (at) => this.#wake(at),
      paused: crashing((reason) => this.#pause(reason)),
      drained: crashing(() => {
        this.#drained = true;
      }),
    };
  }

  #dispatch(caller: CallerAddress, works: Work[]): void {
    assert.ok(!this.#paused, "A paused run made a call.");
    for (const work of works) {
      assert.ok(!this.#inFlight.has(work.id), "A result has two calls open.");
      const report = respond(this.#scenario, this.#dice, work, this.#ledger.row(work.id));
      this.#inFlight.set(work.id, caller);
      this.#tale.calls += 1;
      this.#unlessRestarted(this.#dice.chance(0.02) ? 60_000 : this.#dice.between(0, 500), () => {
        this.#inFlight.delete(work.id);
        this.#handle({ type: "reported", reports: [report] });
      });
    }
    const inLane = [...this.#inFlight].filter(([, { lane }]) => lane === caller.lane);
    const jobs = caller.lane === "endpoint" && this.#scenario.polls > 0 ? this.#ledger.openJobs() : [];
    const open = new Set([...inLane.map(([id]) => id), ...jobs.map(({ work }) => work.id)]);
    assert.ok(open.size <= this.#scenario.settings.lanes[caller.lane].concurrency, "Concurrency was exceeded.");
    assert.ok(
      inLane.filter(([, { index }]) => index === caller.index).length <= CALLS_PER_CALLER,
      "A Caller is overfull.",
    );
    const carried = [...this.#inFlight.keys()]
      .map((id) => this.#ledger.sizeOf(id))
      .map((size) => size.case + size.reply);
    const allButLargest = carried.reduce((sum, length) => sum + length, 0) - Math.max(...carried);
    assert.ok(allButLargest < CHARACTERS_IN_FLIGHT, "Too much text is in flight.");
  }

  #enqueue(index: number): void {
    const { odds } = this.#scenario;
    const copies = this.#dice.chance(odds.messageLost) ? 0 : this.#dice.chance(odds.messageRepeated) ? 3 : 1;
    for (let copy = 0; copy < copies; copy += 1) {
      this.#after(this.#dice.between(0, 9_000), () => {
        if (this.#ledger.admitted !== index) return;
        this.#ledger.admit();
        this.#handle({ type: "admitted", chunks: this.#ledger.admitted });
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

  #wake(at: number): void {
    if (at >= this.#wakeAt) return;
    this.#wakeAt = at;
    this.#unlessRestarted(Math.max(1, at - this.#now), () => {
      if (this.#wakeAt !== at) return;
      this.#wakeAt = Number.POSITIVE_INFINITY;
      this.#handle({ type: "tick" });
    });
  }

  /** Somebody then mends the cause and resumes, so that every schedule is played to its end. */
  #pause(reason: Failure): void {
    assert.ok(reason.code && reason.message, "The run paused without a reason.");
    this.#paused = true;
    this.#tale.pauses += 1;
    this.#callsLeft = this.#scenario.quota.calls;
    this.#unlessRestarted(this.#dice.between(0, 90_000), () => this.#start());
  }

  #crashWith(odds: number): void {
    if (this.#dice.chance(odds)) throw new Crash();
  }

  #unlessRestarted(delay: number, happen: () => void): void {
    const scheduler = this.#scheduler;
    this.#after(delay, () => this.#scheduler === scheduler && happen());
  }

  #after(delay: number, happen: () => void): void {
    const at = this.#now + delay;
    this.#agenda.splice(this.#agenda.findLastIndex((entry) => entry.at > at) + 1, 0, { at, happen });
  }
}
