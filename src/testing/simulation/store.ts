import assert from "node:assert/strict";
import type { Pending, PendingPage, Save } from "../../core/scheduler/state.ts";
import { type Progress, type ResultWork, readWork, redo, writeWork } from "../../features/runs/model/progress.ts";
import type { ResultsChange } from "../../features/runs/model/run-state.ts";
import type { Scenario } from "./scenario.ts";

/** What a simulated step adds to its result. */
export interface Gain {
  turn?: number;
  score?: string;
}

export interface Row {
  work: ResultWork;
  extra: boolean;
  turns: number;
  scores: string[];
  erroredScores: string[];
  failed: boolean;
  dropped?: boolean;
}

type Shape = Pick<Scenario, "chunkSizes" | "turns" | "evaluators" | "lengths">;

/** The simulated run's storage, which is all that outlives a crash. It refuses to store anything twice. */
export class SimulatedStore {
  readonly rows: Row[] = [];
  admitted = 0;
  /** Rises with every change of a result. */
  version = 0;
  readonly #shape: Shape;

  constructor(shape: Shape) {
    this.#shape = shape;
  }

  admit(): void {
    this.#addRows(this.#shape.chunkSizes[this.admitted++] ?? 0, false);
  }

  change(change: ResultsChange): void {
    this.version += 1;
    if (change.type === "add_attempts") this.#addRows(change.wave.attempts[0]?.[1] ?? 0, true);
    if (change.type === "redo_errors") this.#redo(({ extra }) => extra || !change.onlyExtra, false);
    if (change.type !== "drop_unmade_attempts") return;
    for (const row of this.rows.filter(({ extra, work }) => extra && work.step.lane !== null)) {
      const work = { ...row.work, step: { lane: null, data: row.work.step.data } };
      Object.assign(row, { work, dropped: true, failed: false, erroredScores: [] });
    }
  }

  #addRows(count: number, extra: boolean): void {
    for (let added = 0; added < count; added += 1) {
      this.rows.push({
        work: readWork(this.rows.length, null),
        extra,
        turns: 0,
        scores: [],
        erroredScores: [],
        failed: false,
      });
    }
  }

  row(id: number): Row {
    return this.rows[id] as Row;
  }

  save({ work, changes, gaveUp }: Save<Progress, Gain>): void {
    const row = this.row(work.id);
    assert.notEqual(row.work.step.lane, null, "A finished result was stored again.");
    if (changes?.turn === 0 && this.#shape.turns > 1) row.turns = 0;
    if (changes?.turn !== undefined) assert.equal(changes.turn, row.turns++, "A turn was stored out of order.");
    if (changes?.score) row.scores.push(changes.score);
    const left = work.step.lane === null ? [] : work.step.data.unscored;
    row.erroredScores.push(...(gaveUp?.step.data.unscored.filter((id) => !left.includes(id)) ?? []));
    row.failed ||= gaveUp !== null && gaveUp.step.data.phase !== "score";
    this.version += 1;
    row.work = readWork(work.id, writeWork(work));
  }

  load(after: number, limit: number): PendingPage<Progress> {
    const pending = this.#pending(({ id }) => id > after).slice(0, limit);
    const more = pending.length === limit;
    return { pending, more, cursor: more ? (pending.at(-1)?.work.id ?? after) : this.rows.length - 1 };
  }

  reopen(lanes: string[]): boolean {
    return this.#redo(({ work, extra }) => !extra && !work.redone && lanes.includes(work.transientIn ?? ""), true);
  }

  #redo(chooses: (row: Row) => boolean, once: boolean): boolean {
    const chosen = this.rows.filter((row) => row.work.step.lane === null && hasError(row) && chooses(row));
    for (const row of chosen) {
      Object.assign(row, { work: redo(row.work, row.erroredScores, once), erroredScores: [], failed: false });
    }
    return chosen.length > 0;
  }

  get hasWorked(): boolean {
    return this.rows.some((row) => row.work.step.lane === null && !hasError(row));
  }

  get isFinished(): boolean {
    return this.admitted === this.#shape.chunkSizes.length && this.rows.every(({ work }) => work.step.lane === null);
  }

  sizeOf(id: number): number {
    const { lengths } = this.#shape;
    return lengths.case + (this.row(id).turns > 0 ? lengths.reply : 0);
  }

  holders(): Pending<Progress>[] {
    return this.#pending(({ step }) => step.holds !== undefined);
  }

  assertComplete(): void {
    const { turns, evaluators } = this.#shape;
    assert.ok(this.isFinished, "The run ended with a case that has no result.");
    for (const row of this.rows.filter(({ dropped }) => !dropped)) {
      if (!row.failed) assert.equal(row.turns, turns, "An answered case lacks turns.");
      const scores = [...row.scores, ...row.erroredScores].toSorted();
      assert.deepEqual(scores, row.failed ? [] : evaluators, "A case lacks a score, or has one twice.");
    }
  }

  #pending(matches: (work: ResultWork) => boolean): Pending<Progress>[] {
    return this.rows
      .filter(({ work }) => work.step.lane !== null && matches(work))
      .map(({ work }) => ({ work: { ...work }, size: this.sizeOf(work.id) }));
  }
}

export function hasError({ failed, erroredScores }: Row): boolean {
  return failed || erroredScores.length > 0;
}
