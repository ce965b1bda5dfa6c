import type { Save } from "../../../core/scheduler/state.ts";
import type { Progress } from "../model/progress.ts";
import type { Plan } from "../plan.ts";
import { type Admission, admit } from "./admit.ts";
import { type Facts, type RunState, writeState } from "./facts.ts";
import { lengthInR2 } from "./packed.ts";
import { reopenTransientErrors } from "./pending.ts";
import type { Changes } from "./records.ts";
import { bytesPutInR2, saveStep } from "./save.ts";
import { count, recount, type Tally } from "./tally.ts";

/** A run's storage, with the little of it that is kept in memory. Memory changes only once storage has. */
export class RunStore {
  readonly plan: Plan;
  readonly sql: SqlStorage;
  readonly #storage: DurableObjectStorage;
  #state: RunState;
  #tally: Tally | null;

  constructor(storage: DurableObjectStorage, { plan, state }: Facts) {
    this.plan = plan;
    this.sql = storage.sql;
    this.#storage = storage;
    this.#state = state;
    this.#tally = state.tally;
  }

  get state(): Readonly<RunState> {
    return this.#state;
  }

  get tally(): Tally {
    this.#tally ??= recount(this.sql, this.plan.evaluators);
    return this.#tally;
  }

  get storedBytes(): number {
    return this.sql.databaseSize + this.#state.bytesInR2;
  }

  update(changes: Partial<RunState>): void {
    const state = { ...this.#state, ...changes };
    writeState(this.sql, state);
    this.#state = state;
  }

  /** All of `work` is stored, or none of it. */
  atomically<Value>(work: () => Value): Value {
    const state = this.#state;
    try {
      return this.#storage.transactionSync(work);
    } catch (error) {
      this.#state = state;
      this.#tally = null;
      throw error;
    }
  }

  /** For a change to finished results that the running totals cannot follow. */
  forgetTally(): void {
    this.#tally = null;
    this.update({ tally: null });
  }

  admit(admission: Admission): void {
    const { tally } = this;
    this.update({ admitted: this.#state.admitted + admit(this.sql, admission, this.plan.repeats), tally: null });
    // A result that had no answer arrives finished.
    for (const { status, extra } of "copies" in admission ? admission.copies : []) {
      if (status === "errored") count(tally, { extra: extra === 1, status, endpointError: true, scores: {} });
    }
  }

  /** Returns whether there were any. Once a run has been concluded, its results change only on request. */
  reopenTransientErrors(lanes: string[]): boolean {
    const { errors, extraAttempts } = this.tally;
    if (errors.endpoint + errors.scoring === 0 || extraAttempts > 0 || this.#state.conclusion) return false;
    return this.atomically(() => {
      const any = reopenTransientErrors(this.sql, lanes) > 0;
      if (any) this.forgetTally();
      return any;
    });
  }

  /** Returns the records in R2 that no result points to any more. */
  save(saves: Save<Progress, Changes>[]): string[] {
    const { tally, sql } = this;
    return this.atomically(() => {
      const unused: string[] = [];
      let bytes = 0;
      for (const save of saves) {
        const { finished, replaced } = saveStep(sql, save);
        if (finished) count(tally, finished);
        if (replaced) unused.push(replaced);
        bytes += bytesPutInR2(save) - lengthInR2(replaced);
      }
      if (bytes !== 0 || this.#state.tally) this.update({ bytesInR2: this.#state.bytesInR2 + bytes, tally: null });
      return unused;
    });
  }
}
