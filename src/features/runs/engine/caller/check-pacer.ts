import { quietMoment } from "../../../../platform/quiet-moment.ts";
import { mustRest, noteWork, SLICE_MS } from "../../../../platform/time-share.ts";

const FIXED_COST_CHARACTERS = 1_000;
const UNMEASURED_MS = 20;
/** Lighter checks go on while their organization rests from costly ones. */
const COSTLY_MS = 10;
const LOOK_MS = 100;

/** Runs a Caller's checks when their cost, as last measured, adds to no call's latency and holds up no other tenant. */
export class CheckPacer {
  readonly #organizationId: string;
  readonly #signal: AbortSignal;
  /** Milliseconds a character. The lesser of the last two counts, since any one may have met a garbage collection. */
  #rates: number[] = [];

  constructor(organizationId: string, signal: AbortSignal) {
    this.#organizationId = organizationId;
    this.#signal = signal;
  }

  /** Each of `checks` reads about that many characters. Other work goes between them. */
  async run<Value>(characters: number, checks: (() => Value)[]): Promise<Value[]> {
    const size = characters + FIXED_COST_CHARACTERS;
    const values: Value[] = [];
    let [spentMs, sliceMs] = [0, 0];
    const costMs = (): number => sliceMs || (this.#rates.length > 0 ? Math.min(...this.#rates) * size : UNMEASURED_MS);
    while (values.length < checks.length) {
      do {
        while (this.#mustRest(costMs())) await scheduler.wait(LOOK_MS, { signal: this.#signal });
        await quietMoment(costMs);
      } while (this.#mustRest(costMs()));
      this.#signal.throwIfAborted();
      const startedAt = Date.now();
      for (const check of checks.slice(values.length)) {
        values.push(check());
        sliceMs = Date.now() - startedAt;
        if (sliceMs >= SLICE_MS) break;
      }
      spentMs += sliceMs;
      noteWork(this.#organizationId, sliceMs, Date.now());
    }
    if (checks.length > 0) this.#rates = [spentMs / size, ...this.#rates.slice(0, 1)];
    return values;
  }

  #mustRest(costMs: number): boolean {
    return costMs >= COSTLY_MS && mustRest(this.#organizationId, Date.now());
  }
}
