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

// An entry's id comes from its key, since an index on the key would double the billed writes. Versions up to 0.2.0
// wrote to `replies`, which is too large to move and is read until its entries have expired.
const TABLES = `
  CREATE TABLE IF NOT EXISTS entries (id INTEGER PRIMARY KEY, stored_at INTEGER NOT NULL, key TEXT NOT NULL, reply TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL, stored_at INTEGER NOT NULL)`;

/** One project's judge replies, by a hexadecimal digest. They grow with its cases, so they stay out of D1. */
export class JudgeCacheObject extends DurableObject<Env> {
  #hasTables = false;

  get #sql(): SqlStorage {
    const { sql } = this.ctx.storage;
    if (!this.#hasTables) {
      sql.exec(TABLES);
      this.#hasTables = true;
    }
    return sql;
  }

  read(key: string): string | null {
    const query = `SELECT reply FROM entries WHERE id = ?1 AND key = ?2 AND stored_at > ?3
      UNION ALL SELECT reply FROM replies WHERE key = ?2 AND stored_at > ?3`;
    const [found] = this.#sql.exec<{ reply: string }>(query, idOf(key), key, Date.now() - LIFETIME_MS).toArray();
    return found?.reply ?? null;
  }

  async write(key: string, reply: string): Promise<void> {
    if (this.#sql.databaseSize > LIMITS.judgeCacheBytes) this.#evict(idOf(key));
    this.#sql.exec("DELETE FROM replies WHERE key = ?", key);
    this.#sql.exec("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", idOf(key), Date.now(), key, reply);
    if ((await this.ctx.storage.getAlarm()) === null) await this.ctx.storage.setAlarm(Date.now() + DAY_MS);
  }

  forget(key: string): void {
    this.#sql.exec("DELETE FROM entries WHERE id = ?", idOf(key));
    this.#sql.exec("DELETE FROM replies WHERE key = ?", key);
  }

  async clear(): Promise<void> {
    this.#hasTables = false;
    await this.ctx.storage.deleteAll();
  }

  /** Replies quote the answers that they judge, so expired ones are removed and not merely ignored. */
  override async alarm(): Promise<void> {
    for (const table of ["entries", "replies"]) {
      this.#sql.exec(`DELETE FROM ${table} WHERE stored_at <= ?`, Date.now() - LIFETIME_MS);
    }
    const isEmpty =
      this.#sql.exec("SELECT 1 FROM entries UNION ALL SELECT 1 FROM replies LIMIT 1").toArray().length === 0;
    await (isEmpty ? this.clear() : this.ctx.storage.setAlarm(Date.now() + DAY_MS));
  }

  /** The earlier table's go first. After those, the ids that follow any one id are a random choice, found with no scan. */
  #evict(from: number): void {
    const earlier = "DELETE FROM replies WHERE rowid IN (SELECT rowid FROM replies ORDER BY rowid LIMIT ?)";
    if (this.#sql.exec(earlier, EVICTED_AT_ONCE).rowsWritten > 0) return;
    const following = "SELECT id FROM entries WHERE id > ?1 UNION ALL SELECT id FROM entries WHERE id < ?1 LIMIT ?2";
    this.#sql.exec(`DELETE FROM entries WHERE id IN (${following})`, from, EVICTED_AT_ONCE);
  }
}

/** 52 bits. Two keys that share them only push each other out. */
function idOf(key: string): number {
  return Number.parseInt(key.slice(0, 13), 16);
}
