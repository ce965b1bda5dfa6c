import type { Failure } from "../../../../core/contracts/common.ts";
import type { ResultsChange, RunState } from "../../model/run-state.ts";
import { type Effect, type Event, type Job, type Memory, newMemory } from "./events.ts";
import { type Moment, mayRun, transition } from "./transition.ts";

/** The world, as a run's life cycle sees it. */
export interface LifePorts {
  state(): RunState;
  moment(): Moment;
  store(state: RunState, results?: ResultsChange): void;
  startScheduler(): void;
  stopScheduler(): void;
  pauseScheduler(reason: Failure): void;
  setAlarm(isSet: boolean): void;
  /** Its end must come back as an event, and later. */
  begin(job: Job): void;
  idle(): void;
}

/** Dealing with an error may meet another, as when the pause that it calls for cannot be stored. */
const MOST_ERRORS = 3;

/** Carries out what `transition` decides. */
export class Lifecycle {
  readonly #memory: Memory;
  readonly #ports: LifePorts;
  readonly #events: Event[] = [];

  constructor(host: string | null, ports: LifePorts) {
    this.#memory = newMemory(ports.state(), host);
    this.#ports = ports;
  }

  get mayRun(): boolean {
    return mayRun(this.#ports.state(), this.#memory);
  }

  /** If a port throws, so does this, once the run is set to go on from what is stored. */
  handle(event: Event): void {
    // An effect may make the scheduler report at once, and that waits for the rest of the effects.
    if (this.#events.push(event) > 1) return;
    const errors: unknown[] = [];
    for (const next of this.#events) {
      try {
        const effects = transition(this.#ports.state(), this.#memory, next, this.#ports.moment());
        for (const effect of effects) this.#carryOut(effect);
      } catch (error) {
        if (errors.push(error) < MOST_ERRORS) this.#events.push({ type: "broke" });
      }
    }
    this.#events.length = 0;
    if (errors.length > 0) throw errors[0];
  }

  #carryOut(effect: Effect): void {
    const ports = this.#ports;
    if (effect.type === "store") ports.store(effect.state, effect.results);
    else if (effect.type === "start_scheduler") ports.startScheduler();
    else if (effect.type === "stop_scheduler") ports.stopScheduler();
    else if (effect.type === "pause_scheduler") ports.pauseScheduler(effect.reason);
    else if (effect.type === "alarm") ports.setAlarm(effect.isSet);
    else if (effect.type === "begin") ports.begin(effect.job);
    else ports.idle();
    if (effect.type === "store" || effect.type === "start_scheduler") this.#events.push({ type: "done" });
  }
}
