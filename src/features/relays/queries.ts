import { and, desc, eq, lt, or, type SQL } from "drizzle-orm";
import type { PageQuery } from "../../core/contracts/common.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { olderThanCursor } from "../../platform/db/paging.ts";
import { relays } from "../../platform/db/schema/relays.ts";
import type { Scope } from "../../platform/scope.ts";

export type RelayRow = Omit<typeof relays.$inferSelect, "projectId">;

function within(scope: Scope, ...conditions: (SQL | undefined)[]): SQL | undefined {
  return and(eq(relays.projectId, scope.projectId), ...conditions);
}

export function selectRelays(db: Database, scope: Scope, query: PageQuery): Promise<RelayRow[]> {
  return db
    .select()
    .from(relays)
    .where(within(scope, olderThanCursor(relays.id, query)))
    .orderBy(desc(relays.id))
    .limit(query.limit + 1);
}

export function selectRelay(
  db: Database,
  scope: Scope,
  by: { name: string; id?: string },
): Promise<RelayRow | undefined> {
  const byId = by.id === undefined ? undefined : eq(relays.id, by.id);
  return db
    .select()
    .from(relays)
    .where(within(scope, or(byId, eq(relays.name, by.name))))
    .get();
}

export function countRelays(db: Database, scope: Scope): Promise<number> {
  return db.$count(relays, within(scope));
}

/** Processes of one name may start together. */
export function relayUpsert(db: Database, scope: Scope, row: RelayRow): Statement {
  return db
    .insert(relays)
    .values({ ...row, projectId: scope.projectId })
    .onConflictDoUpdate({
      target: [relays.projectId, relays.name],
      set: { allow: row.allow, lastSeenAt: row.lastSeenAt },
    });
}

export function relayDelete(db: Database, scope: Scope, id: string): Statement {
  return db.delete(relays).where(within(scope, eq(relays.id, id)));
}

export async function deleteTemporaryRelays(db: Database, scope: Scope, seenBefore: string): Promise<void> {
  await db.delete(relays).where(within(scope, eq(relays.temporary, true), lt(relays.lastSeenAt, seenBefore)));
}
