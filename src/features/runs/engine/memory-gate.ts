import { LIMITS } from "../../../core/limits.ts";
import { lengthInR2, unpackedLength } from "../storage/packed.ts";
import type { CallerAddress } from "./scheduler/state.ts";
import type { Work } from "./scheduler/work.ts";
import type { Task, TaskReport } from "./task.ts";

/** A text is copied several times on its way, and the run and its Callers may share 128 MB. */
const CHARACTERS_IN_FLIGHT = 16_000_000;

/** Holds tasks back while those in flight are large. They are read from storage only as they start. */
export class MemoryGate {
  readonly #read: (work: Work) => Task;
  readonly #waiting: { caller: CallerAddress; work: Work }[] = [];
  readonly #weights = new Map<number, number>();
  #inFlight = 0;
  #expectedReply = 0;

  constructor(read: (work: Work) => Task) {
    this.#read = read;
  }

  add(caller: CallerAddress, works: Work[]): void {
    for (const work of works) this.#waiting.push({ caller, work });
  }

  /** The tasks that may start now, in their batches. */
  take(): Map<CallerAddress, Task[]> {
    const batches = new Map<CallerAddress, Task[]>();
    while (this.#inFlight === 0 || this.#inFlight + this.#expectedReply < CHARACTERS_IN_FLIGHT) {
      const next = this.#waiting.shift();
      if (!next) break;
      const task = this.#read(next.work);
      const reply = next.caller.lane === "endpoint" ? this.#expectedReply : 0;
      const weight = task.case.length + unpackedLength(task.reply) + reply;
      this.#weights.set(task.work.id, weight);
      this.#inFlight += weight;
      batches.set(next.caller, [...(batches.get(next.caller) ?? []), task]);
    }
    return batches;
  }

  release(reports: TaskReport[]): void {
    for (const { id, outcome, changes } of reports) {
      this.#inFlight -= this.#weights.get(id) ?? 0;
      this.#weights.delete(id);
      // A Caller that went away may have run out of memory, and would again if given the same tasks together.
      const seen = outcome.kind === "lost" ? LIMITS.responseBytes : lengthInR2(changes?.reply);
      this.#expectedReply = Math.max(seen, Math.floor(this.#expectedReply / 2));
    }
  }
}
