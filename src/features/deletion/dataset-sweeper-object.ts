import { DurableObject } from "cloudflare:workers";
import type { Env } from "../../platform/env.ts";
import { planSweep, type Sweep } from "../datasets/index.ts";

/** Release 0.1.0 kept its sweeps here. Nothing is added any more: when its alarm comes, the janitor gets what is left. */
export class DatasetSweeperObject extends DurableObject<Env> {
  override async alarm(): Promise<void> {
    for (const [, { dueAt, ...sweep }] of [...this.ctx.storage.kv.list<Sweep & { dueAt: number }>()]) {
      await planSweep(this.env, sweep, dueAt - Date.now());
    }
    await this.ctx.storage.deleteAll();
  }
}
