import { DurableObject } from "cloudflare:workers";
import type { Env } from "../../platform/env.ts";
import { CachedReplies } from "./cached-replies.ts";

declare module "../../platform/env.ts" {
  interface Env {
    JUDGE_CACHE: DurableObjectNamespace<JudgeCacheObject>;
  }
}

const DAY_MS = 86_400_000;

/** One project's judge replies. They grow with its cases, so they stay out of D1. */
export class JudgeCacheObject extends DurableObject<Env> {
  #opened: CachedReplies | null = null;

  get #replies(): CachedReplies {
    this.#opened ??= new CachedReplies(this.ctx.storage.sql);
    return this.#opened;
  }

  read(key: string): string | null {
    return this.#replies.read(key, Date.now());
  }

  async write(key: string, reply: string): Promise<void> {
    this.#replies.write(key, reply, Date.now());
    if ((await this.ctx.storage.getAlarm()) === null) await this.ctx.storage.setAlarm(Date.now() + DAY_MS);
  }

  forget(key: string): void {
    this.#replies.forget(key);
  }

  async clear(): Promise<void> {
    this.#opened = null;
    await this.ctx.storage.deleteAll();
  }

  /** Replies quote the answers that they judge, so expired ones are removed and not merely ignored. */
  override async alarm(): Promise<void> {
    const hasAny = this.#replies.removeExpired(Date.now());
    await (hasAny ? this.ctx.storage.setAlarm(Date.now() + DAY_MS) : this.clear());
  }
}
