import { and, desc, eq, inArray, or, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { Suite } from "../../core/contracts/suite.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { olderThanCursor, toPage } from "../../platform/db/paging.ts";
import { schedules, triggers } from "../../platform/db/schema/automation.ts";
import { runs } from "../../platform/db/schema/runs.ts";
import { secrets } from "../../platform/db/schema/secrets.ts";
import { suites } from "../../platform/db/schema/suites.ts";
import type { Scope } from "../../platform/scope.ts";

function present({ id, definition, createdAt, updatedAt }: typeof suites.$inferSelect): Suite {
  return { id, ...definition, created_at: createdAt, updated_at: updatedAt };
}

/** An id wins over a name. */
export async function selectSuite(
  db: Database,
  scope: Scope,
  key: { id?: string; name?: string },
): Promise<Suite | null> {
  const matches = or(eq(suites.id, key.id ?? ""), eq(suites.name, key.name ?? ""));
  const rows = await db
    .select()
    .from(suites)
    .where(and(eq(suites.projectId, scope.projectId), matches));
  const row = rows.find(({ id }) => id === key.id) ?? rows[0];
  return row ? present(row) : null;
}

export async function pageSuites(db: Database, scope: Scope, query: PageQuery): Promise<Page<Suite>> {
  const rows = await db
    .select()
    .from(suites)
    .where(and(eq(suites.projectId, scope.projectId), olderThanCursor(suites.id, query)))
    .orderBy(desc(suites.id))
    .limit(query.limit + 1);
  return toPage(rows, query, present);
}

export function upsertSuite(db: Database, scope: Scope, suite: Suite): Statement {
  const { id, created_at: createdAt, updated_at: updatedAt, ...definition } = suite;
  const set = { name: definition.name, definition, updatedAt };
  return db
    .insert(suites)
    .values({ id, projectId: scope.projectId, createdAt, ...set })
    .onConflictDoUpdate({ target: suites.id, set, setWhere: eq(suites.projectId, scope.projectId) });
}

/** The triggers and schedules that go with the suite's row. */
export async function selectStarterIds(db: Database, scope: Scope, id: string): Promise<string[]> {
  const rowsOf = (table: typeof triggers | typeof schedules) =>
    db
      .select({ id: table.id })
      .from(table)
      .where(and(eq(table.projectId, scope.projectId), eq(table.suiteId, id)));
  return (await db.batch([rowsOf(triggers), rowsOf(schedules)])).flat().map((row) => row.id);
}

/** The copies that its runs have of its secrets. An owner is named by its id, a colon and the part. */
export function deleteRunSecrets(db: Database, scope: Scope, id: string): Statement {
  const itsRuns = db
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.projectId, scope.projectId), eq(runs.suiteId, id)));
  const holder = sql`substr(${secrets.owner}, 1, instr(${secrets.owner}, ':') - 1)`;
  return db.delete(secrets).where(and(eq(secrets.projectId, scope.projectId), inArray(holder, itsRuns)));
}

export function deleteSuiteRow(db: Database, scope: Scope, id: string): Statement {
  return db.delete(suites).where(and(eq(suites.projectId, scope.projectId), eq(suites.id, id)));
}
