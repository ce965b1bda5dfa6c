import assert from "node:assert/strict";
import { CALLS_PER_CALLER } from "../../core/scheduler/lane.ts";
import { CHARACTERS_IN_FLIGHT } from "../../core/scheduler/memory-budget.ts";
import type { CallerAddress, Report } from "../../core/scheduler/state.ts";
import type { Progress, ResultWork } from "../../features/runs/model/progress.ts";
import type { Agenda } from "./agenda.ts";
import { respond } from "./parties.ts";
import type { Dice, Scenario } from "./scenario.ts";
import type { Gain, SimulatedStore } from "./store.ts";

/** The Callers of one start of a run. They check every limit that the scheduler promises to keep. */
export class SimulatedCallers {
  readonly #scenario: Scenario;
  readonly #dice: Dice;
  readonly #store: SimulatedStore;
  readonly #agenda: Agenda;
  readonly #inFlight = new Map<number, CallerAddress>();
  /** Which Caller of the endpoint's lane has each conversation's connection. */
  readonly #connections = new Map<number, number>();

  constructor(scenario: Scenario, dice: Dice, store: SimulatedStore, agenda: Agenda) {
    this.#scenario = scenario;
    this.#dice = dice;
    this.#store = store;
    this.#agenda = agenda;
  }

  get areBusy(): boolean {
    return this.#inFlight.size > 0;
  }

  assign(caller: CallerAddress, works: ResultWork[], deliver: (report: Report<Progress, Gain>) => void): void {
    for (const work of works) {
      const { id } = work;
      const connectedAt = this.#connections.get(id);
      assert.ok(!this.#inFlight.has(id), "A result has two calls open.");
      assert.equal(connectedAt ?? caller.index, caller.index, "A turn went to a Caller that lacks its connection.");
      const report = respond(this.#scenario, this.#dice, work, this.#store.row(id), connectedAt !== undefined);
      this.#inFlight.set(id, caller);
      this.#agenda.after(this.#dice.chance(0.02) ? 60_000 : this.#dice.between(0, 500), () => {
        const { outcome } = report;
        const goesOn = outcome.kind === "advanced" && outcome.next.holds?.pinned;
        if (goesOn) this.#connections.set(id, caller.index);
        else if (outcome.kind !== "exhausted") this.#connections.delete(id);
        this.#inFlight.delete(id);
        deliver(report);
      });
    }
    this.#assertWithinLimits(caller);
  }

  #assertWithinLimits({ lane, index }: CallerAddress): void {
    const inLane = [...this.#inFlight].filter(([, caller]) => caller.lane === lane);
    const canHold = lane === "endpoint" && (this.#scenario.polls > 0 || this.#scenario.session);
    const holders = canHold ? this.#store.holders().map(({ work }) => work.id) : [];
    const open = new Set([...inLane.map(([id]) => id), ...holders]);
    assert.ok(open.size <= (this.#scenario.workload.lanes[lane]?.concurrency ?? 0), "Concurrency was exceeded.");

    const connected = lane === "endpoint" ? [...this.#connections].filter(([, at]) => at === index) : [];
    const atCaller = new Set(
      [...inLane.filter(([, caller]) => caller.index === index), ...connected].map(([id]) => id),
    );
    assert.ok(atCaller.size <= CALLS_PER_CALLER, "A Caller is overfull.");

    const carried = [...this.#inFlight.keys()].map((id) => this.#store.sizeOf(id));
    const allButLargest = carried.reduce((sum, length) => sum + length, 0) - Math.max(...carried);
    assert.ok(allButLargest < CHARACTERS_IN_FLIGHT, "Too much text is in flight.");
  }
}
