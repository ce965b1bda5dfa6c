import assert from "node:assert/strict";
import type { Size } from "../scheduler/bulk.ts";
import type { PendingPage } from "../scheduler/scheduler.ts";
import type { Pending, Save } from "../scheduler/state.ts";
import { newWork, type Work } from "../scheduler/work.ts";
import type { Scenario } from "./scenario.ts";

/** What a simulated task adds to its result. */
export interface Gain {
  turn?: number;
  score?: string;
}

export interface Row {
  work: Work;
  turns: number;
  scores: string[];
  failed: boolean;
}

/** The simulated run's storage, which is all that outlives a crash. It refuses to store anything twice. */
export class Ledger {
  readonly rows: Row[] = [];
  admitted = 0;
  readonly #scenario: Scenario;

  constructor(scenario: Scenario) {
    this.#scenario = scenario;
  }

  admit(): void {
    const size = this.#scenario.chunkSizes[this.admitted++] ?? 0;
    for (let added = 0; added < size; added += 1) {
      this.rows.push({ work: newWork(this.rows.length, false), turns: 0, scores: [], failed: false });
    }
  }

  row(id: number): Row {
    return this.rows[id] as Row;
  }

  save({ work, changes, surrender }: Save<Gain>): void {
    const row = this.row(work.id);
    assert.notEqual(row.work.phase, "done", "A finished result was stored again.");
    if (changes?.turn !== undefined) assert.equal(changes.turn, row.turns++, "A turn was stored out of order.");
    row.scores.push(...(changes?.score ? [changes.score] : []), ...(surrender?.evaluators ?? []));
    row.failed ||= surrender?.evaluators.length === 0;
    row.work = { ...work };
  }

  load(after: number, limit: number): PendingPage {
    const pending = this.#inPhase((work) => work.id > after && work.phase !== "done").slice(0, limit);
    const more = pending.length === limit;
    return { pending, more, cursor: more ? (pending.at(-1)?.work.id ?? after) : this.rows.length - 1 };
  }

  sizeOf(id: number): Size {
    const { lengths } = this.#scenario;
    return { case: lengths.case, reply: this.row(id).turns > 0 ? lengths.reply : 0 };
  }

  openJobs(): Pending[] {
    return this.#inPhase((work) => work.phase === "poll");
  }

  assertComplete(): void {
    const { chunkSizes, turns, evaluators } = this.#scenario;
    assert.equal(this.admitted, chunkSizes.length, "The run ended without all of its cases.");
    for (const row of this.rows) {
      assert.equal(row.work.phase, "done", "The run ended with a case that has no result.");
      if (!row.failed) assert.equal(row.turns, turns, "An answered case lacks turns.");
      assert.deepEqual(row.scores.toSorted(), row.failed ? [] : evaluators, "A case lacks a score, or has one twice.");
    }
  }

  #inPhase(matches: (work: Work) => boolean): Pending[] {
    return this.rows
      .filter(({ work }) => matches(work))
      .map(({ work }) => ({ work: { ...work }, size: this.sizeOf(work.id) }));
  }
}
