import { DurableObject } from "cloudflare:workers";
import { LIMITS } from "../../core/limits.ts";
import type { Env } from "../../platform/env.ts";

declare module "../../platform/env.ts" {
  interface Env {
    JUDGE_CACHE: DurableObjectNamespace<JudgeCacheObject>;
  }
}

const DAY_MS = 86_400_000;
const LIFETIME_MS = LIMITS.judgeCacheDays * DAY_MS;
const EVICTED_AT_ONCE = 200;

/** One project's judge replies. They grow with its cases, so they stay out of D1. */
export class JudgeCacheObject extends DurableObject<Env> {
  #hasTable = false;

  get #sql(): SqlStorage {
    const { sql } = this.ctx.storage;
    if (!this.#hasTable) {
      sql.exec(
        "CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL, stored_at INTEGER NOT NULL)",
      );
      this.#hasTable = true;
    }
    return sql;
  }

  read(key: string): string | null {
    const query = "SELECT reply FROM replies WHERE key = ? AND stored_at > ?";
    return this.#sql.exec<{ reply: string }>(query, key, Date.now() - LIFETIME_MS).toArray()[0]?.reply ?? null;
  }

  async write(key: string, reply: string): Promise<void> {
    if (this.#sql.databaseSize > LIMITS.judgeCacheBytes) {
      this.#sql.exec(
        "DELETE FROM replies WHERE rowid IN (SELECT rowid FROM replies ORDER BY rowid LIMIT ?)",
        EVICTED_AT_ONCE,
      );
    }
    this.#sql.exec("INSERT OR REPLACE INTO replies VALUES (?, ?, ?)", key, reply, Date.now());
    if ((await this.ctx.storage.getAlarm()) === null) await this.ctx.storage.setAlarm(Date.now() + DAY_MS);
  }

  forget(key: string): void {
    this.#sql.exec("DELETE FROM replies WHERE key = ?", key);
  }

  async clear(): Promise<void> {
    this.#hasTable = false;
    await this.ctx.storage.deleteAll();
  }

  /** Replies quote the answers that they judge, so expired ones are removed and not merely ignored. */
  override async alarm(): Promise<void> {
    this.#sql.exec("DELETE FROM replies WHERE stored_at <= ?", Date.now() - LIFETIME_MS);
    const isEmpty = this.#sql.exec("SELECT 1 FROM replies LIMIT 1").toArray().length === 0;
    await (isEmpty ? this.clear() : this.ctx.storage.setAlarm(Date.now() + DAY_MS));
  }
}
