import assert from "node:assert/strict";
import type { Lease, LeaseReply } from "../../core/scheduler/allowance.ts";
import type { Event } from "../../features/runs/engine/lifecycle/events.ts";
import { newRunState, type ResultsChange, type RunState } from "../../features/runs/model/run-state.ts";
import { Agenda } from "./agenda.ts";
import { Dice, drawScenario, type Scenario } from "./scenario.ts";
import { SimulatedStore } from "./store.ts";

export interface Totals {
  results: number;
  calls: number;
  crashes: number;
  pauses: number;
  commands: number;
  waves: number;
}

interface Instance {
  readonly crashed: boolean;
  handle(event: Event): void;
  admit(index: number): void;
}

const HEARTBEAT_MS = 5_000;

/** All that outlives a crash of the run's object: its storage and alarm, the queue, the quotas, D1 and the outbox. */
export class World {
  readonly agenda = new Agenda();
  readonly dice: Dice;
  readonly scenario: Scenario;
  readonly store: SimulatedStore;
  readonly totals: Totals = { results: 0, calls: 0, crashes: 0, pauses: 0, commands: 0, waves: 0 };
  readonly announced = new Set<string>();
  readonly outbox = new Set<string>();
  state: RunState = newRunState(null);
  summary: Pick<RunState, "status" | "revision"> | null = null;
  /** Of the results that the stored verdict was worked out from. */
  verdictVersion: string | undefined;
  approvalWaves = 0;
  confirmationWaves: number;
  /** A start of the scheduler has made calls, and they have neither ended nor been stopped. */
  hasOpenCalls = (): boolean => false;
  readonly #start: (world: World) => Instance;
  #instance: Instance | null = null;
  #alarms = 0;
  #callsLeft: number;

  constructor(seed: number, start: (world: World) => Instance) {
    this.dice = new Dice(seed);
    this.scenario = drawScenario(this.dice);
    this.store = new SimulatedStore(this.scenario);
    this.confirmationWaves = this.dice.between(0, 2);
    this.#callsLeft = this.scenario.quota.calls;
    this.#start = start;
  }

  /** Reaching the object starts it, if it is not running. */
  object(): Instance {
    while (!this.#instance || this.#instance.crashed) {
      this.#instance = this.#start(this);
      this.#instance.handle({ type: "wake" });
    }
    return this.#instance;
  }

  setAlarm(isSet: boolean): void {
    const alarm = ++this.#alarms;
    if (!isSet) return;
    this.agenda.after(HEARTBEAT_MS, () => alarm === this.#alarms && this.object().handle({ type: "alarm" }));
  }

  change(state: RunState, results?: ResultsChange): void {
    const before = this.state;
    if (results) this.store.change(results);
    if (results?.type === "add_attempts") this.#noteWave(results.wave.purpose);
    if (results?.type === "drop_unmade_attempts") this.approvalWaves = 0;
    if (state.conclusion && state.conclusion !== before.conclusion) {
      assert.ok(this.store.isFinished, "A run was concluded before its results were in.");
      this.verdictVersion = state.conclusion.verdict.reasons[0];
    }
    const news = state.events.filter(({ id }) => !this.announced.has(id));
    const completions = news.filter(({ type }) => type === "run.completed").length;
    assert.equal(completions, state.conclusion && !before.conclusion ? 1 : 0, "A verdict was not announced just once.");
    for (const { id } of news) this.announced.add(id);
    if (state.status === "paused" && before.status !== "paused") this.totals.pauses += 1;
    this.state = state;
  }

  enqueue(index: number): void {
    const { dice, scenario } = this;
    const copies = dice.chance(scenario.odds.messageLost) ? 0 : dice.chance(scenario.odds.messageRepeated) ? 3 : 1;
    for (let copy = 0; copy < copies; copy += 1) {
      this.agenda.after(dice.between(0, 9_000), () => this.object().admit(index));
    }
  }

  grant(lease: Lease): LeaseReply {
    if (this.dice.chance(this.scenario.odds.quotaUnreachable)) return null;
    if (lease.calls > 0 && this.#callsLeft === 0) return { refusal: { code: "quota", message: "It is spent." } };
    const calls = Math.min(lease.calls, this.#callsLeft);
    this.#callsLeft -= calls;
    return { open: Math.min(lease.open, this.scenario.quota.open), calls };
  }

  /** The quota grows with each pause, since a conversation that starts again may need more than it had. */
  mend(): void {
    this.#callsLeft = Math.max(this.scenario.quota.calls, this.totals.pauses);
  }

  #noteWave(purpose: string): void {
    this.totals.waves += 1;
    if (purpose === "approval") this.approvalWaves = Math.max(0, this.approvalWaves - 1);
    else this.confirmationWaves -= 1;
  }
}
