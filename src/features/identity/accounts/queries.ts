import { and, eq, gt, inArray, lte, ne, sql } from "drizzle-orm";
import type { Database, Statement } from "../../../platform/db/database.ts";
import { accounts, attempts, ownerLinks, users, verifications } from "../../../platform/db/schema/accounts.ts";

// Accounts exist outside any tenant, so these queries take no scope.

/** The first owner's user exists before anyone sets it up, so that the operator's workspaces have an owner. */
export const FIRST_OWNER_ID = "usr_first_owner";
export const UNCLAIMED_EMAIL = "owner@plumbline.invalid";

export type UserRow = typeof users.$inferSelect;
type AttemptRow = typeof attempts.$inferSelect;
export type OwnerLink = typeof ownerLinks.$inferSelect;

export function reserveFirstOwner(db: Database): Statement {
  const now = new Date();
  return db
    .insert(users)
    .values({ id: FIRST_OWNER_ID, name: "Owner", email: UNCLAIMED_EMAIL, createdAt: now, updatedAt: now })
    .onConflictDoNothing();
}

/** Fails as a whole if the email is taken, or if the first owner was set up meanwhile. */
export function claimFirstOwner(
  db: Database,
  owner: { name: string; email: string; passwordHash: string },
): [Statement, ...Statement[]] {
  const now = new Date();
  const id = FIRST_OWNER_ID;
  const account = { id, userId: id, accountId: id, providerId: "credential", password: owner.passwordHash };
  return [
    reserveFirstOwner(db),
    db.update(users).set({ name: owner.name, email: owner.email, updatedAt: now }).where(eq(users.id, id)),
    db.insert(accounts).values({ ...account, createdAt: now, updatedAt: now }),
    db.delete(ownerLinks).where(eq(ownerLinks.purpose, "setup")),
  ];
}

export async function isFirstOwnerClaimed(db: Database): Promise<boolean> {
  return (await db.$count(accounts, eq(accounts.userId, FIRST_OWNER_ID))) > 0;
}

export async function withdrawResetLinks(db: Database, userId: string): Promise<void> {
  await db.delete(verifications).where(eq(verifications.value, userId));
}

/** Counts one more try under each key. A count starts again once its time is up. */
export async function countAttempts(db: Database, keys: string[], resetsAt: number): Promise<AttemptRow[]> {
  const [, counted] = await db.batch([
    db.delete(attempts).where(lte(attempts.resetsAt, Date.now())),
    db
      .insert(attempts)
      .values(keys.map((key) => ({ key, count: 1, resetsAt })))
      .onConflictDoUpdate({ target: attempts.key, set: { count: sql`${attempts.count} + 1` } })
      .returning(),
  ]);
  return counted;
}

export async function uncountAttempts(db: Database, keys: string[]): Promise<void> {
  await db
    .update(attempts)
    .set({ count: sql`max(${attempts.count} - 1, 0)` })
    .where(inArray(attempts.key, keys));
}

export function findUser(db: Database, id: string): Promise<UserRow | undefined> {
  return db.select().from(users).where(eq(users.id, id)).get();
}

export function findUserByEmail(db: Database, email: string): Promise<UserRow | undefined> {
  return db
    .select()
    .from(users)
    .where(and(eq(users.email, email), ne(users.email, UNCLAIMED_EMAIL)))
    .get();
}

export async function hasPassword(db: Database, userId: string): Promise<boolean> {
  return (await db.$count(accounts, and(eq(accounts.userId, userId), eq(accounts.providerId, "credential")))) > 0;
}

export async function anyAccountExists(db: Database): Promise<boolean> {
  return (await db.select({ id: accounts.id }).from(accounts).limit(1)).length > 0;
}

export async function insertOwnerLink(db: Database, link: OwnerLink): Promise<void> {
  await db.batch([
    db.delete(ownerLinks).where(lte(ownerLinks.expiresAt, new Date().toISOString())),
    db.insert(ownerLinks).values(link),
  ]);
}

export async function isSetupLinkOpen(db: Database, tokenHash: string): Promise<boolean> {
  return (await db.$count(ownerLinks, openLink("setup", tokenHash))) > 0;
}

/** True for exactly one caller. */
export async function spendSignInLink(db: Database, tokenHash: string): Promise<boolean> {
  return (await db.delete(ownerLinks).where(openLink("sign_in", tokenHash)).returning()).length > 0;
}

function openLink(purpose: OwnerLink["purpose"], tokenHash: string): ReturnType<typeof and> {
  const unexpired = gt(ownerLinks.expiresAt, new Date().toISOString());
  return and(eq(ownerLinks.purpose, purpose), eq(ownerLinks.tokenHash, tokenHash), unexpired);
}
