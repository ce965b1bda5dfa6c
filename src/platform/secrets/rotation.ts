import { and, count, eq, inArray, ne, notInArray, type SQL, sql } from "drizzle-orm";
import type { KeyRotation } from "../../core/contracts/operator.ts";
import { database, type Statement, writeAll } from "../db/database.ts";
import { requestClaims } from "../db/schema/request-claims.ts";
import { secrets } from "../db/schema/secrets.ts";
import type { Env } from "../env.ts";
import { type Place, type Sealed, seal, unseal } from "./cipher.ts";
import { keyIdOf, masterKeys } from "./master-key.ts";
import { DESTINATIONS, TEXT_KEY } from "./store.ts";

const PAGE_ROWS = 40;
/** Keeps one request within D1's count of queries. */
const PAGES = 10;
const NOT_TYPED = [DESTINATIONS, TEXT_KEY];

/** Of the reply that is kept for an idempotency key. */
export function placeOfReply(key: string): Place {
  return { projectId: "", owner: key, name: "reply" };
}

/** Seals again, with the current master key, what older ones sealed. Safe to repeat or to interrupt. */
export async function resealSecrets(env: Env): Promise<KeyRotation> {
  const [current, ...older] = masterKeys(env);
  const olderIds = older.map(keyIdOf).filter((id) => id !== keyIdOf(current));
  let resealed = 0;
  for (let page = 0; page < PAGES; page += 1) {
    const names = await resealPage(env, olderIds);
    resealed += names.filter((name) => !NOT_TYPED.includes(name)).length;
    const replies = await resealReplies(env, olderIds);
    if (Math.max(names.length, replies) < PAGE_ROWS) break;
  }
  const db = database(env);
  const left = await db
    .select({
      keyId: secrets.keyId,
      rows: count(),
      typed: count(sql`nullif(${notInArray(secrets.name, NOT_TYPED)}, 0)`),
    })
    .from(secrets)
    .where(ne(secrets.keyId, keyIdOf(current)))
    .groupBy(secrets.keyId);
  const rotation = { resealed, remaining: await db.$count(requestClaims, repliesUnder(olderIds)), unreadable: 0 };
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
  await writeAll(env, updates);
  return rows.map(({ name }) => name);
}

async function resealReplies(env: Env, olderIds: string[]): Promise<number> {
  const db = database(env);
  const keys = masterKeys(env);
  const rows = await db.select().from(requestClaims).where(repliesUnder(olderIds)).limit(PAGE_ROWS);
  const updates: Statement[] = [];
  for (const { key, reply } of rows) {
    const place = placeOfReply(key);
    const resealed = await seal(keys[0], place, await unseal(keys, { ...place, ...(reply as Sealed) }));
    const isSame = and(eq(requestClaims.key, key), repliesUnder(olderIds));
    updates.push(db.update(requestClaims).set({ reply: resealed }).where(isSame));
  }
  await writeAll(env, updates);
  return rows.length;
}

function repliesUnder(keyIds: string[]): SQL {
  return inArray(sql`json_extract(${requestClaims.reply}, '$.keyId')`, keyIds);
}
