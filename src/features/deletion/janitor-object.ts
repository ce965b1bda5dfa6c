import { DurableObject } from "cloudflare:workers";
import type { Env } from "../../platform/env.ts";
import { logError } from "../../platform/log.ts";
import type { OrganizationScope } from "../../platform/scope.ts";
import { type Chore, type FollowUps, stepChore } from "./chores.ts";

declare module "../../platform/env.ts" {
  interface Env {
    JANITOR: DurableObjectNamespace<JanitorObject>;
  }
}

interface Planned {
  chore: Chore;
  dueAt: number;
  /** Tells this plan from one for the same chore that is made while it is being carried out. */
  stamp: string;
}

const RETRY_MS = 60_000;

export function janitorOf(env: Env, scope: OrganizationScope): DurableObjectStub<JanitorObject> {
  return env.JANITOR.getByName(scope.organizationId);
}

/** One for each organization. It removes what was deleted, has expired or was left by a crash, a step for each alarm. */
export class JanitorObject extends DurableObject<Env> {
  /** Planning a chore again replaces its time. */
  async plan(chore: Chore, delayMs: number): Promise<void> {
    this.#put(chore, delayMs);
    await this.#wakeForNext();
  }

  async forget(chore: Chore): Promise<void> {
    this.ctx.storage.kv.delete(keyOf(chore));
    await this.#wakeForNext();
  }

  override async alarm(): Promise<void> {
    const { kv } = this.ctx.storage;
    const next = this.#next();
    if (next && next.dueAt <= Date.now()) {
      const key = keyOf(next.chore);
      const followUps = await this.#step(next.chore);
      if (kv.get<Planned>(key)?.stamp === next.stamp) {
        kv.delete(key);
        for (const [chore, delayMs] of followUps) this.#put(chore, delayMs);
      }
    }
    await this.#wakeForNext();
  }

  /** The platform gives up on an alarm that throws six times, and a deletion must not be given up. */
  async #step(chore: Chore): Promise<FollowUps> {
    try {
      return await stepChore(this.env, chore);
    } catch (error) {
      logError("chore_failed", error, { chore: keyOf(chore) });
      return [[chore, RETRY_MS]];
    }
  }

  #put(chore: Chore, delayMs: number): void {
    const planned: Planned = { chore, dueAt: Date.now() + delayMs, stamp: crypto.randomUUID() };
    this.ctx.storage.kv.put(keyOf(chore), planned);
  }

  #next(): Planned | undefined {
    return [...this.ctx.storage.kv.list<Planned>()].map(([, planned]) => planned).sort((a, b) => a.dueAt - b.dueAt)[0];
  }

  async #wakeForNext(): Promise<void> {
    const next = this.#next();
    await (next ? this.ctx.storage.setAlarm(Math.max(next.dueAt, Date.now())) : this.ctx.storage.deleteAll());
  }
}

function keyOf(chore: Chore): string {
  if (chore.kind === "organization") return chore.kind;
  if (chore.kind === "sweep") return `${chore.kind}:${chore.versionId ?? chore.datasetId}`;
  return `${chore.kind}:${chore.kind === "run" ? chore.runId : chore.scope.projectId}`;
}
