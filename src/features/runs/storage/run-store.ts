import { isActive } from "../../../core/contracts/run-status.ts";
import type { Save } from "../../../core/scheduler/state.ts";
import type { Progress } from "../model/progress.ts";
import type { Changes } from "../model/records.ts";
import type { ResultsChange, RunState } from "../model/run-state.ts";
import type { Plan } from "../plan.ts";
import { type Admission, admit } from "./admit.ts";
import { addExtraAttempts, stopAsking } from "./extra-attempts.ts";
import { type RunMetadata, type StoredState, writeMetadata } from "./metadata.ts";
import { lengthInR2 } from "./packed.ts";
import { reopenErrors, reopenTransientErrors } from "./pending.ts";
import { setReview } from "./review.ts";
import { bytesPutInR2, saveStep } from "./save.ts";
import { StoredCases } from "./stored-cases.ts";
import type { Tables } from "./tables.ts";
import { count, finishedCount, recount, type Tally } from "./tally.ts";
import { findUnstarted } from "./unstarted.ts";

/** A run's storage, with the little of it that is kept in memory. Memory changes only once storage has. */
export class RunStore implements Tables {
  readonly plan: Plan;
  readonly sql: SqlStorage;
  readonly cases: StoredCases;
  readonly #storage: DurableObjectStorage;
  #state: StoredState;
  #tally: Tally | null;
  #unstarted: Set<number> | null = null;

  constructor(storage: DurableObjectStorage, { plan, state }: RunMetadata) {
    this.plan = plan;
    this.sql = storage.sql;
    this.cases = new StoredCases(storage.sql);
    this.#storage = storage;
    this.#state = state;
    this.#tally = state.tally;
  }

  get state(): Readonly<StoredState> {
    return this.#state;
  }

  get tally(): Tally {
    this.#tally ??= recount(this.sql, this.plan.evaluators);
    return this.#tally;
  }

  get unstarted(): Set<number> {
    this.#unstarted ??= findUnstarted(this, finishedCount(this.tally));
    return this.#unstarted;
  }

  get storedBytes(): number {
    return this.sql.databaseSize + this.#state.bytesInR2;
  }

  update(changes: Partial<StoredState>): void {
    const state = { ...this.#state, ...changes };
    writeMetadata(this.#storage, { state });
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
      this.#unstarted = null;
      throw error;
    }
  }

  /** A stopped run keeps its totals, so that reading it takes no scan. */
  change(state: RunState, results?: ResultsChange): void {
    this.atomically(() => {
      if (results) this.#changeResults(results);
      this.update({ ...state, tally: isActive(state.status) ? null : this.tally });
    });
  }

  /** For a change to finished results that the running totals cannot follow. */
  forgetTally(): void {
    this.#tally = null;
    this.update({ tally: null });
  }

  admit(admission: Admission): void {
    const { tally, unstarted } = this;
    this.atomically(() => {
      const admitted = admit(this, admission);
      for (const id of admitted.unstarted) unstarted.add(id);
      this.update({ admitted: this.#state.admitted + admitted.span, tally: null });
    });
    // A result that had no answer arrives finished.
    for (const { status, extra, error, scores } of "copies" in admission ? admission.copies : []) {
      if (status !== "errored") continue;
      count(tally, { extra: extra === 1, status, endpointError: error !== null, scores: JSON.parse(scores) });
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
    const { tally, unstarted } = this;
    return this.atomically(() => {
      const unused: string[] = [];
      let bytes = 0;
      for (const save of saves) {
        const { finished, replaced } = saveStep(this, save);
        unstarted.delete(save.work.id);
        if (finished) count(tally, finished);
        if (replaced) unused.push(replaced);
        bytes += bytesPutInR2(save) - lengthInR2(replaced);
      }
      if (bytes !== 0 || this.#state.tally) this.update({ bytesInR2: this.#state.bytesInR2 + bytes, tally: null });
      return unused;
    });
  }

  #changeResults(change: ResultsChange): void {
    if (change.type === "add_attempts") addExtraAttempts(this, change.wave);
    else if (change.type === "drop_unmade_attempts") stopAsking(this.sql);
    else if (change.type === "redo_errors") reopenErrors(this.sql, change.onlyExtra);
    else for (const review of change.changes) setReview(this.sql, review);
    if (change.type === "redo_errors" || change.type === "review") this.#tally = null;
  }
}
