import { DurableObject } from "cloudflare:workers";
import type { Draft, Drafting, Drafts } from "../../core/contracts/drafting.ts";
import type { FrozenJudge } from "../../core/contracts/judge.ts";
import { isActive } from "../../core/contracts/run-status.ts";
import { sourceOf } from "../../core/drafting/draft.ts";
import { UNTRIED } from "../../core/drafting/draft-step.ts";
import type { Passage } from "../../core/drafting/passages.ts";
import type { DraftingPlan } from "../../core/drafting/plan.ts";
import type { Env } from "../../platform/env.ts";
import { HEARTBEAT_MS } from "../runs/index.ts";
import { Drafter, reopenErrors, workAt } from "./drafter.ts";
import { DraftingStore, type StoredDrafting } from "./store.ts";

declare module "../../platform/env.ts" {
  interface Env {
    DRAFTINGS: DurableObjectNamespace<DraftingObject>;
  }
}

/** One project's draftings. They take turns, since one object has only so many connections. */
export class DraftingObject extends DurableObject<Env> {
  readonly #store = new DraftingStore(this.ctx.storage);
  #drafter: Drafter | null = null;

  /** Gives the first drafting of an idempotency key, and then stores nothing. */
  async create(drafting: Omit<StoredDrafting, "owner">, plan: Omit<DraftingPlan, "forecast">): Promise<Drafting> {
    const { view, idempotencyKey } = drafting;
    const earlier = this.#store.all().find((each) => idempotencyKey !== null && each.idempotencyKey === idempotencyKey);
    if (earlier) return earlier.view;
    this.#store.atomically(() => {
      this.#store.put({ ...drafting, owner: this.env.EMBEDDED_ID ?? null });
      for (const [index, assignment] of plan.assignments.entries()) {
        this.#store.putItem(view.id, { assignment, work: workAt(index, UNTRIED), ending: null });
      }
      // Only the check of an unanswerable question reads them.
      if (plan.assignments.some(({ answerable }) => !answerable)) this.#store.putPassages(view.id, plan.passages);
    });
    await this.#advance();
    return this.#store.get(view.id)?.view ?? view;
  }

  all(): StoredDrafting[] {
    return this.#store.all();
  }

  read(id: string): StoredDrafting | undefined {
    return this.#store.get(id);
  }

  drafts(id: string): Drafts {
    const drafts: Drafts = { items: [], missing: [] };
    for (const { ending, assignment } of this.#store.items(id)) {
      if (ending?.kind === "drafted") drafts.items.push(ending.draft);
      else if (ending) drafts.missing.push({ ...ending.reason, source: sourceOf(assignment.passages[0] as Passage) });
    }
    return drafts;
  }

  /** `drafts` hold the corrections that they were accepted with. */
  markAccepted(id: string, drafts: Draft[], dataset: string): void {
    const accepted = new Map(drafts.map((draft) => [draft.id, draft]));
    for (const item of this.#store.items(id)) {
      const draft = item.ending?.kind === "drafted" && accepted.get(item.ending.draft.id);
      if (!draft) continue;
      this.#store.putItem(id, { ...item, ending: { kind: "drafted", draft: { ...draft, accepted_into: dataset } } });
    }
  }

  async cancel(id: string): Promise<void> {
    if (this.#store.get(id)?.view.status !== "completed")
      await this.#stop(id, { status: "cancelled", pause_reason: null });
  }

  async resume(id: string, judge: FrozenJudge): Promise<void> {
    if (this.#drafter?.id === id || !this.#store.get(id)) return;
    this.#store.atomically(() => {
      reopenErrors(this.#store, id);
      const drafting = this.#store.get(id) as StoredDrafting;
      const view: Drafting = { ...drafting.view, status: "queued", pause_reason: null, model: judge.model };
      this.#store.put({ ...drafting, view, judge, owner: this.env.EMBEDDED_ID ?? null });
    });
    await this.#advance();
  }

  async remove(id: string): Promise<void> {
    this.#store.atomically(() => this.#store.remove(id));
    await this.#stop(id, {});
  }

  async destroy(): Promise<void> {
    const stopping = this.#drafter?.stop();
    this.#drafter = null;
    await Promise.all([stopping, this.ctx.storage.deleteAll()]);
  }

  /** It is what wakes a drafting after a crash. */
  override async alarm(): Promise<void> {
    await this.#advance();
  }

  async #advance(): Promise<void> {
    const active = this.#store.all().filter(({ view }) => isActive(view.status));
    const next = active.find(({ owner }) => !this.env.EMBEDDED_ID || owner === this.env.EMBEDDED_ID);
    if (next) this.#drafter ??= this.#start(next);
    this.#drafter?.scheduler.handle({ type: "tick" });
    if (active.length > 0) await this.ctx.storage.setAlarm(Date.now() + HEARTBEAT_MS);
  }

  #start(drafting: StoredDrafting): Drafter {
    const { id } = drafting.view;
    this.#store.change(id, { status: "running" });
    return new Drafter(this.env, this.#store, drafting, {
      paused: (pause_reason) => void this.#stop(id, { status: "paused", pause_reason }),
      drained: () => void this.#stop(id, { status: "completed" }),
      // The next alarm goes on from what is stored.
      broke: () => void this.#drop(id),
    });
  }

  async #stop(id: string, changes: Partial<Drafting>): Promise<void> {
    this.#store.change(id, changes);
    await this.#drop(id);
    await this.#advance();
  }

  async #drop(id: string): Promise<void> {
    const drafter = this.#drafter;
    if (drafter?.id !== id) return;
    this.#drafter = null;
    await drafter.stop();
  }
}
