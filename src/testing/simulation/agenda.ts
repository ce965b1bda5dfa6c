/** Simulated time: what is to happen, in order. */
export class Agenda {
  now = 1_000_000;
  /** Latest first. */
  readonly #entries: { at: number; happen: () => void }[] = [];

  after(delay: number, happen: () => void): void {
    const at = this.now + delay;
    this.#entries.splice(this.#entries.findLastIndex((entry) => entry.at > at) + 1, 0, { at, happen });
  }

  /** Returns false if nothing is left to happen. */
  advance(): boolean {
    const next = this.#entries.pop();
    if (!next) return false;
    this.now = next.at;
    next.happen();
    return true;
  }

  /** A timer as the scheduler's `wake` port wants it: of the times asked for, the earliest stands. */
  timer(fire: () => void): (at: number) => void {
    let wakeAt = Number.POSITIVE_INFINITY;
    return (at) => {
      if (at >= wakeAt) return;
      wakeAt = at;
      this.after(Math.max(1, at - this.now), () => {
        if (wakeAt !== at) return;
        wakeAt = Number.POSITIVE_INFINITY;
        fire();
      });
    };
  }
}
