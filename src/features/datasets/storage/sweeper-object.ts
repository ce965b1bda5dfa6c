import { DurableObject } from "cloudflare:workers";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { type Sweep, sweepFiles } from "./sweep.ts";

declare module "../../../platform/env.ts" {
  interface Env {
    DATASET_SWEEPERS: DurableObjectNamespace<DatasetSweeperObject>;
  }
}

type DueSweep = Sweep & { dueAt: number };

export function sweeperOf(env: Env, scope: Scope): DurableObjectStub<DatasetSweeperObject> {
  return env.DATASET_SWEEPERS.getByName(scope.projectId);
}

/** One for each project: cleans up after an upload or a deletion that a crash cut short. Empty at all other times. */
export class DatasetSweeperObject extends DurableObject<Env> {
  /** Planning the same sweep again puts it off. */
  async plan(sweep: Sweep, delayMs: number): Promise<void> {
    this.ctx.storage.kv.put(keyOf(sweep), { ...sweep, dueAt: Date.now() + delayMs } satisfies DueSweep);
    await this.#wakeForNext();
  }

  async forget(sweep: Sweep): Promise<void> {
    this.ctx.storage.kv.delete(keyOf(sweep));
    await this.#wakeForNext();
  }

  override async alarm(): Promise<void> {
    for (const sweep of this.#planned().filter(({ dueAt }) => dueAt <= Date.now())) {
      await sweepFiles(this.env, sweep);
      this.ctx.storage.kv.delete(keyOf(sweep));
    }
    await this.#wakeForNext();
  }

  #planned(): DueSweep[] {
    return [...this.ctx.storage.kv.list<DueSweep>()].map(([, sweep]) => sweep);
  }

  async #wakeForNext(): Promise<void> {
    const times = this.#planned().map(({ dueAt }) => dueAt);
    await (times.length > 0 ? this.ctx.storage.setAlarm(Math.min(...times)) : this.ctx.storage.deleteAll());
  }
}

function keyOf({ datasetId, versionId }: Sweep): string {
  return versionId ?? datasetId;
}
