import { and, count, eq, inArray, ne, sql } from "drizzle-orm";
import type { KeyRotation } from "../../core/contracts/operator.ts";
import { database, type Statement } from "../db/database.ts";
import { secrets } from "../db/schema/secrets.ts";
import type { Env } from "../env.ts";
import { seal, unseal } from "./cipher.ts";
import { keyIdOf, masterKeys } from "./master-key.ts";
import { DESTINATIONS } from "./store.ts";

const PAGE_ROWS = 40;
/** Keeps one request within D1's count of queries. */
const PAGES = 100;

/** Seals again, with the current master key, what older ones sealed. Safe to repeat or to interrupt. */
export async function resealSecrets(env: Env): Promise<KeyRotation> {
  const [current, ...older] = masterKeys(env);
  const olderIds = older.map(keyIdOf).filter((id) => id !== keyIdOf(current));
  let resealed = 0;
  for (let page = 0; page < PAGES; page += 1) {
    const names = await resealPage(env, olderIds);
    resealed += names.filter((name) => name !== DESTINATIONS).length;
    if (names.length < PAGE_ROWS) break;
  }
  const db = database(env);
  const left = await db
    .select({ keyId: secrets.keyId, rows: count(), typed: count(sql`nullif(${secrets.name}, ${DESTINATIONS})`) })
    .from(secrets)
    .where(ne(secrets.keyId, keyIdOf(current)))
    .groupBy(secrets.keyId);
  const rotation = { resealed, remaining: 0, unreadable: 0 };
  for (const { keyId, rows, typed } of left) {
    if (olderIds.includes(keyId)) rotation.remaining += rows;
    else rotation.unreadable += typed;
  }
  return rotation;
}

async function resealPage(env: Env, olderIds: string[]): Promise<string[]> {
  const db = database(env);
  const keys = masterKeys(env);
  const rows = await db.select().from(secrets).where(inArray(secrets.keyId, olderIds)).limit(PAGE_ROWS);
  const updates: Statement[] = [];
  for (const row of rows) {
    const place = and(eq(secrets.projectId, row.projectId), eq(secrets.owner, row.owner), eq(secrets.name, row.name));
    const resealed = await seal(keys[0], row, await unseal(keys, row));
    // A secret that its owner replaces meanwhile keeps the newer value.
    updates.push(
      db
        .update(secrets)
        .set(resealed)
        .where(and(place, eq(secrets.sealed, row.sealed))),
    );
  }
  const [first, ...rest] = updates;
  if (first) await db.batch([first, ...rest]);
  return rows.map(({ name }) => name);
}
