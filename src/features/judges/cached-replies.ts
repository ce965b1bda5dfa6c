import { LIMITS } from "../../core/limits.ts";

const LIFETIME_MS = LIMITS.judgeCacheDays * 86_400_000;
const EVICTED_AT_ONCE = 200;

// An entry's id comes from its key, since an index on the key would double the billed writes. Versions before 0.2.0
// wrote to `replies`, which is too large to move and is read until its entries have expired.
const TABLES = [
  "entries (id INTEGER PRIMARY KEY, stored_at INTEGER NOT NULL, key TEXT NOT NULL, reply TEXT NOT NULL)",
  "replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL, stored_at INTEGER NOT NULL)",
];

/** Judges' replies, by a hexadecimal digest. */
export class CachedReplies {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
    for (const table of TABLES) sql.exec(`CREATE TABLE IF NOT EXISTS ${table}`);
  }

  read(key: string, now: number): string | null {
    const query = `SELECT reply FROM entries WHERE id = ?1 AND key = ?2 AND stored_at > ?3
      UNION ALL SELECT reply FROM replies WHERE key = ?2 AND stored_at > ?3`;
    return this.#sql.exec<{ reply: string }>(query, idOf(key), key, now - LIFETIME_MS).toArray()[0]?.reply ?? null;
  }

  write(key: string, reply: string, now: number): void {
    if (this.#sql.databaseSize > LIMITS.judgeCacheBytes) this.#evict(idOf(key));
    this.#sql.exec("DELETE FROM replies WHERE key = ?", key);
    this.#sql.exec("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", idOf(key), now, key, reply);
  }

  forget(key: string): void {
    this.#sql.exec("DELETE FROM entries WHERE id = ?", idOf(key));
    this.#sql.exec("DELETE FROM replies WHERE key = ?", key);
  }

  /** Returns whether any is left. */
  removeExpired(now: number): boolean {
    for (const table of ["entries", "replies"])
      this.#sql.exec(`DELETE FROM ${table} WHERE stored_at <= ?`, now - LIFETIME_MS);
    return this.#sql.exec("SELECT 1 FROM entries UNION ALL SELECT 1 FROM replies LIMIT 1").toArray().length > 0;
  }

  /** The earlier table's go first. After those, the ids that follow any one id are a random choice, found with no scan. */
  #evict(from: number): void {
    const earlier = "DELETE FROM replies WHERE rowid IN (SELECT rowid FROM replies ORDER BY rowid LIMIT ?) RETURNING 1";
    if (this.#sql.exec(earlier, EVICTED_AT_ONCE).toArray().length > 0) return;
    const following = "SELECT id FROM entries WHERE id > ?1 UNION ALL SELECT id FROM entries WHERE id < ?1 LIMIT ?2";
    this.#sql.exec(`DELETE FROM entries WHERE id IN (${following})`, from, EVICTED_AT_ONCE);
  }
}

/** 52 bits. Two keys that share them only push each other out. */
function idOf(key: string): number {
  return Number.parseInt(key.slice(0, 13), 16);
}
