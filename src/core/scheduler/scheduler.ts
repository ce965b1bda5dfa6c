import type { Failure } from "../contracts/common.ts";
import type { Lease } from "./allowance.ts";
import { waitingReason } from "./lane.ts";
import {
  type CallerAddress,
  type Effect,
  type Event,
  newState,
  type PendingPage,
  type Restored,
  type Save,
  type State,
  type Workload,
} from "./state.ts";
import type { Work } from "./step.ts";
import { transition } from "./transition.ts";

/** The world, as the scheduler sees it. Storage answers at once; all else answers later, as an event. */
export interface Ports<Data, Changes> {
  now(): number;
  random(): number;
  /** All or nothing. */
  save(saves: Save<Data, Changes>[]): void;
  /** Unfinished work, by id. */
  load(after: number, limit: number): PendingPage<Data>;
  /** Sets finished work whose `transientIn` is one of these lanes to be done again, unless it was. Returns whether any is. */
  reopen(lanes: string[]): boolean;
  /** Each step must come back in a `reported` event exactly once, if only as lost. */
  dispatch(caller: CallerAddress, works: Work<Data>[]): void;
  askForChunk(index: number): void;
  lease(lease: Lease): void;
  /** Asks for a `tick` at that time or before. */
  wake(at: number): void;
  paused(reason: Failure): void;
  drained(): void;
}

/** Carries out what `transition` decides. If a port throws, memory is ahead of storage: start a new Scheduler. */
export class Scheduler<Data, Changes> {
  readonly #state: State<Data>;
  readonly #ports: Ports<Data, Changes>;

  constructor(workload: Workload, restored: Restored<Data>, ports: Ports<Data, Changes>) {
    this.#state = newState(workload, restored);
    this.#ports = ports;
  }

  get unusedCalls(): number {
    return this.#state.allowance.calls;
  }

  /** Why a lane is waiting, if one is. */
  get waiting(): Failure | null {
    const reasons = [...this.#state.lanes.values()].map((lane) => waitingReason(lane, this.#ports.now()));
    return reasons.find((reason) => reason !== null) ?? null;
  }

  /** Nothing more is started, even by an event that is being handled. */
  stop(): void {
    this.#state.stopped = true;
  }

  handle(first: Event<Data, Changes>): void {
    const events = [first];
    for (const event of events) {
      for (const effect of transition(this.#state, event, this.#ports.now(), this.#ports.random())) {
        const answer = this.#carryOut(effect);
        if (answer) events.push(answer);
      }
    }
  }

  #carryOut(effect: Effect<Data, Changes>): Event<Data, Changes> | null {
    const ports = this.#ports;
    if (effect.type === "load") return { type: "loaded", ...ports.load(effect.after, effect.limit) };
    if (effect.type === "reopen") return { type: "reopened", any: ports.reopen(effect.lanes) };
    if (effect.type === "save") ports.save(effect.saves);
    else if (effect.type === "dispatch") ports.dispatch(effect.caller, effect.works);
    else if (effect.type === "ask_for_chunk") ports.askForChunk(effect.index);
    else if (effect.type === "lease") ports.lease(effect.lease);
    else if (effect.type === "wake") ports.wake(effect.at);
    else if (effect.type === "paused") ports.paused(effect.reason);
    else ports.drained();
    return effect.type === "save" ? { type: "tick" } : null;
  }
}
