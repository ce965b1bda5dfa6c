import { and, count, eq, inArray, ne } from "drizzle-orm";
import type { KeyRotation } from "../../core/contracts/operator.ts";
import { database, type Statement } from "../db/database.ts";
import { secrets } from "../db/schema/secrets.ts";
import type { Env } from "../env.ts";
import { seal, unseal } from "./cipher.ts";
import { keyIdOf, masterKeys } from "./master-key.ts";

const PAGE_ROWS = 40;
/** Keeps one request within D1's count of queries. */
const PAGES = 100;

/** Seals again, with the current master key, what older ones sealed. Safe to repeat or to interrupt. */
export async function resealSecrets(env: Env): Promise<KeyRotation> {
  const [current, ...older] = masterKeys(env);
  const olderIds = older.map(keyIdOf).filter((id) => id !== keyIdOf(current));
  let resealed = 0;
  for (let page = 0; page < PAGES; page += 1) {
    const done = await resealPage(env, olderIds);
    resealed += done;
    if (done < PAGE_ROWS) break;
  }
  const db = database(env);
  const left = await db
    .select({ keyId: secrets.keyId, rows: count() })
    .from(secrets)
    .where(ne(secrets.keyId, keyIdOf(current)))
    .groupBy(secrets.keyId);
  const total = (readable: boolean): number =>
    left.reduce((sum, { keyId, rows }) => sum + (olderIds.includes(keyId) === readable ? rows : 0), 0);
  return { resealed, remaining: total(true), unreadable: total(false) };
}

async function resealPage(env: Env, olderIds: string[]): Promise<number> {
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
  return rows.length;
}
