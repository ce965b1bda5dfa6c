import { eq, lte } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { requestClaims } from "../../db/schema/request-claims.ts";
import type { Sealed } from "../../secrets/cipher.ts";
import type { Grant } from "../endpoint.ts";

/** Whether the key was free, and if not, the reply that its holder has left. */
export async function insertClaim(
  db: Database,
  scope: Grant["scope"],
  key: string,
  lifetimeMs: number,
): Promise<{ isMine: boolean; reply: Sealed | null }> {
  const now = Date.now();
  const [, inserted, [held]] = await db.batch([
    db.delete(requestClaims).where(lte(requestClaims.expiresAt, now)),
    db
      .insert(requestClaims)
      .values({ ...scope, key, expiresAt: now + lifetimeMs })
      .onConflictDoNothing()
      .returning({ key: requestClaims.key }),
    db.select({ reply: requestClaims.reply }).from(requestClaims).where(eq(requestClaims.key, key)),
  ]);
  return { isMine: inserted.length > 0, reply: held?.reply ?? null };
}

export async function storeReply(db: Database, key: string, reply: Sealed): Promise<void> {
  await db.update(requestClaims).set({ reply }).where(eq(requestClaims.key, key));
}

export async function deleteClaim(db: Database, key: string): Promise<void> {
  await db.delete(requestClaims).where(eq(requestClaims.key, key));
}
