import type { Failure } from "../../../../core/contracts/common.ts";
import type { Lease } from "./allowance.ts";
import {
  type CallerAddress,
  type Effect,
  type Event,
  newState,
  type Pending,
  type Restored,
  type Save,
  type Settings,
  type State,
} from "./state.ts";
import { transition } from "./transition.ts";
import type { Work } from "./work.ts";

export interface PendingPage {
  pending: Pending[];
  cursor: number;
  more: boolean;
}

/** The world, as the scheduler sees it. Storage answers at once; all else answers later, as an event. */
export interface Ports<Changes> {
  now(): number;
  random(): number;
  /** All or nothing. */
  save(saves: Save<Changes>[]): void;
  load(after: number, limit: number): PendingPage;
  dispatch(caller: CallerAddress, works: Work[]): void;
  askForChunk(index: number): void;
  lease(lease: Lease): void;
  wake(at: number): void;
  paused(reason: Failure): void;
  drained(): void;
}

/** Carries out what `transition` decides. If a port throws, memory is ahead of storage: start a new Scheduler. */
export class Scheduler<Changes> {
  readonly #state: State;
  readonly #ports: Ports<Changes>;

  constructor(settings: Settings, restored: Restored, ports: Ports<Changes>) {
    this.#state = newState(settings, restored);
    this.#ports = ports;
  }

  get unusedCalls(): number {
    return this.#state.allowance.calls;
  }

  handle(event: Event<Changes>): void {
    for (let next: Event<Changes> | null = event; next; ) {
      const effects: Effect<Changes>[] = transition(this.#state, next, this.#ports.now(), this.#ports.random());
      next = null;
      for (const effect of effects) {
        if (effect.type === "load") next = { type: "loaded", ...this.#ports.load(effect.after, effect.limit) };
        else this.#carryOut(effect);
      }
    }
  }

  #carryOut(effect: Exclude<Effect<Changes>, { type: "load" }>): void {
    const ports = this.#ports;
    if (effect.type === "save") ports.save(effect.saves);
    else if (effect.type === "dispatch") ports.dispatch(effect.caller, effect.works);
    else if (effect.type === "ask_for_chunk") ports.askForChunk(effect.index);
    else if (effect.type === "lease") ports.lease(effect.lease);
    else if (effect.type === "wake") ports.wake(effect.at);
    else if (effect.type === "paused") ports.paused(effect.reason);
    else ports.drained();
  }
}
