import type { Contents } from "../../contracts/dataset.ts";
import { invalid, tooLarge } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { CheckTally } from "../../scoring/checks/check-tally.ts";
import { quoted } from "../cells/cell-error.ts";
import type { CaseContent } from "./content-hash.ts";

/** Counts live in a version's one database row, so they name only so many tags and evaluators. */
const MAX_COUNTED_NAMES = 500;

/** Counts cases as they pass, and sees to it that their ids differ. */
export class Tally {
  readonly #unit: string;
  readonly #places = new Map<string, number>();
  readonly #copies = new Map<string, number>();
  readonly #tags = new Map<string, number>();
  readonly #evaluators = new Map<string, number>();
  readonly #checks = new CheckTally();
  #turns = 0;

  constructor(unit: string) {
    this.#unit = unit.toLowerCase();
  }

  /** Cases that are the same in everything are numbered, which no order of theirs can affect. */
  idFor(contentHash: string): string {
    const base = `c-${contentHash.slice(0, 12)}`;
    if (!this.#places.has(base)) return base;
    let copy = (this.#copies.get(base) ?? 1) + 1;
    while (this.#places.has(`${base}-${copy}`)) copy += 1;
    this.#copies.set(base, copy);
    return `${base}-${copy}`;
  }

  add(id: string, content: CaseContent, place: number): void {
    const earlier = this.#places.get(id);
    if (earlier !== undefined) {
      const message = `The id ${quoted(id)} is a duplicate: ${this.#unit} ${earlier} has it too. Give each case its own.`;
      throw invalid("duplicate_id", message);
    }
    if (this.#places.size === LIMITS.cases) {
      const limit = LIMITS.cases.toLocaleString("en");
      throw tooLarge("too_many_cases", `The dataset is over the limit of ${limit} cases. Split it.`);
    }
    this.#checks.add(id, content);
    this.#places.set(id, place);
    this.#turns += content.turns?.length ?? 1;
    for (const tag of content.tags ?? []) count(this.#tags, tag);
    if (content.evaluator_id !== undefined && !count(this.#evaluators, content.evaluator_id)) {
      throw tooLarge("too_many_evaluators", `The cases name over ${MAX_COUNTED_NAMES} different evaluators.`);
    }
  }

  counts(): Omit<Contents, "columns" | "mapping"> {
    return {
      case_count: this.#places.size,
      tags: Object.fromEntries(this.#tags),
      evaluator_ids: Object.fromEntries(this.#evaluators),
      turn_count: this.#turns,
      checks: this.#checks.summary(),
    };
  }
}

/** False if there was no room for a new name. */
function count(counts: Map<string, number>, name: string): boolean {
  const before = counts.get(name) ?? 0;
  if (before === 0 && counts.size === MAX_COUNTED_NAMES) return false;
  counts.set(name, before + 1);
  return true;
}
