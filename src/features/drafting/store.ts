import type { Failure } from "../../core/contracts/common.ts";
import type { Draft, Drafting } from "../../core/contracts/drafting.ts";
import type { FrozenJudge } from "../../core/contracts/judge.ts";
import type { DraftProgress } from "../../core/drafting/draft-step.ts";
import type { Passage } from "../../core/drafting/passages.ts";
import type { Assignment } from "../../core/drafting/plan.ts";
import type { Work } from "../../core/scheduler/step.ts";
import type { Scope } from "../../platform/scope.ts";

export interface StoredDrafting {
  view: Drafting;
  scope: Scope;
  judge: FrozenJudge;
  /** The embedded command that may advance it, since opening a store wakes all that is in it. */
  owner: string | null;
  idempotencyKey: string | null;
}

export type Ending =
  { kind: "drafted"; draft: Draft } | { kind: "left_out"; reason: Failure } | { kind: "errored"; reason: Failure };

/** One case of a drafting. */
export interface Item {
  assignment: Assignment;
  work: Work<DraftProgress>;
  ending: Ending | null;
}

/** Small enough for one value, which holds 2 MB. */
const PASSAGES_IN_A_VALUE = 100;

/** Nothing here is searched or joined, so it uses the object's key-value storage and needs no migrations. */
export class DraftingStore {
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  atomically<Value>(change: () => Value): Value {
    return this.#storage.transactionSync(change);
  }

  /** Oldest first. */
  all(): StoredDrafting[] {
    return this.#list("drafting/");
  }

  get(id: string): StoredDrafting | undefined {
    return this.#storage.kv.get(`drafting/${id}`);
  }

  put(drafting: StoredDrafting): void {
    this.#storage.kv.put(`drafting/${drafting.view.id}`, drafting);
  }

  /** Does nothing to a drafting that is gone. */
  change(id: string, changes: Partial<Drafting>): void {
    const drafting = this.get(id);
    if (drafting) this.put({ ...drafting, view: { ...drafting.view, ...changes } });
  }

  items(id: string): Item[] {
    return this.#list(`${id}/item/`);
  }

  item(id: string, index: number): Item {
    return this.#storage.kv.get(keyOf(id, "item", index)) as Item;
  }

  putItem(id: string, item: Item): void {
    this.#storage.kv.put(keyOf(id, "item", item.work.id), item);
  }

  passages(id: string): Passage[] {
    return this.#list<Passage[]>(`${id}/passages/`).flat();
  }

  putPassages(id: string, passages: Passage[]): void {
    for (let from = 0; from < passages.length; from += PASSAGES_IN_A_VALUE) {
      this.#storage.kv.put(keyOf(id, "passages", from), passages.slice(from, from + PASSAGES_IN_A_VALUE));
    }
  }

  remove(id: string): void {
    const { kv } = this.#storage;
    for (const [key] of [...kv.list({ prefix: `${id}/` })]) kv.delete(key);
    kv.delete(`drafting/${id}`);
  }

  #list<Value>(prefix: string): Value[] {
    return Array.from(this.#storage.kv.list<Value>({ prefix }), ([, value]) => value);
  }
}

/** Keys are listed in the order of their text. */
function keyOf(id: string, kind: string, index: number): string {
  return `${id}/${kind}/${String(index).padStart(7, "0")}`;
}
