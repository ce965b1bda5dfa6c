import { createHash } from "node:crypto";
import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { LIMITS } from "../../core/limits.ts";
import { sqlStorageOn } from "../../testing/samples/sql-storage.ts";
import { CachedReplies } from "./cached-replies.ts";

const LIFETIME = LIMITS.judgeCacheDays * 86_400_000;
const keyOf = (name) => createHash("sha256").update(String(name)).digest("hex");

/** With these entries as 0.2.0-pre stored them, at time 0. */
function openCache(earlier) {
  const sql = sqlStorageOn(new DatabaseSync(":memory:"));
  sql.exec("CREATE TABLE replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL, stored_at INTEGER NOT NULL)");
  for (const name of earlier) sql.exec("INSERT INTO replies VALUES (?, 'old', 0)", keyOf(name));
  return { sql, cache: new CachedReplies(sql) };
}

test("an earlier version's replies are served until they are replaced, forgotten or expired", () => {
  const { cache } = openCache(["kept", "replaced", "forgotten"]);
  const read = (now) => ["kept", "replaced", "forgotten"].map((name) => cache.read(keyOf(name), now));
  cache.write(keyOf("replaced"), "new", 10);
  cache.forget(keyOf("forgotten"));

  expect(read(20)).toEqual(["old", "new", null]);
  expect(read(LIFETIME)).toEqual([null, "new", null]);
  expect([cache.removeExpired(LIFETIME), read(20)]).toEqual([true, [null, "new", null]]);
  expect(cache.removeExpired(LIFETIME + 10)).toBe(false);
});

test("a key never gets the reply of one that starts the same", () => {
  const { cache } = openCache([]);
  const [first, second] = ["0", "1"].map((last) => keyOf("any").slice(0, -1) + last);
  cache.write(first, "first", 0);
  expect([cache.read(first, 0), cache.read(second, 0)]).toEqual(["first", null]);
});

test("a full cache makes room, at the cost of an earlier version's replies first", () => {
  const { sql, cache } = openCache(["earlier"]);
  const names = Array.from({ length: 300 }, (_, n) => n);
  const kept = () => names.filter((name) => cache.read(keyOf(name), 0)).length;
  for (const name of names) cache.write(keyOf(name), "new", 0);
  sql.databaseSize = LIMITS.judgeCacheBytes + 1;

  cache.write(keyOf("one"), "new", 0);
  expect([cache.read(keyOf("earlier"), 0), kept()]).toEqual([null, 300]);
  cache.forget(keyOf("one"));
  cache.write(keyOf("another"), "new", 0);
  expect([cache.read(keyOf("another"), 0), kept()]).toEqual(["new", 100]);
});
