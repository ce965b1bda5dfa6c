import { and, desc, eq, or, type SQL } from "drizzle-orm";
import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { JudgeTest, SavedJudge } from "../../core/contracts/judge.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { olderThanCursor, toPage } from "../../platform/db/paging.ts";
import { judges } from "../../platform/db/schema/judges.ts";
import { noneCalled } from "../../platform/ids.ts";
import type { Scope } from "../../platform/scope.ts";

export type JudgeRow = Omit<typeof judges.$inferSelect, "projectId">;

function within(scope: Scope, ...conditions: (SQL | undefined)[]): SQL | undefined {
  return and(eq(judges.projectId, scope.projectId), ...conditions);
}

export function presentJudge({ id, name, settings, hasKey, lastTest, createdAt, updatedAt }: JudgeRow): SavedJudge {
  return {
    id,
    name,
    ...settings,
    has_api_key: hasKey,
    last_test: lastTest,
    created_at: createdAt,
    updated_at: updatedAt,
  };
}

export async function listJudges(db: Database, scope: Scope, query: PageQuery): Promise<Page<SavedJudge>> {
  const where = within(scope, olderThanCursor(judges.id, query));
  const rows = await db
    .select()
    .from(judges)
    .where(where)
    .orderBy(desc(judges.id))
    .limit(query.limit + 1);
  return toPage(rows, query, presentJudge);
}

export async function findJudge(db: Database, scope: Scope, nameOrId: string): Promise<JudgeRow> {
  const rows = await db
    .select()
    .from(judges)
    .where(within(scope, or(eq(judges.id, nameOrId), eq(judges.name, nameOrId))));
  const row = rows.find(({ id }) => id === nameOrId) ?? rows[0];
  if (!row) throw noneCalled("judge", nameOrId);
  return row;
}

export function judgeInsert(db: Database, scope: Scope, row: JudgeRow): Statement {
  return db.insert(judges).values({ ...row, projectId: scope.projectId });
}

export function judgeUpdate(db: Database, scope: Scope, { id, ...row }: JudgeRow): Statement {
  return db
    .update(judges)
    .set(row)
    .where(within(scope, eq(judges.id, id)));
}

export function judgeDelete(db: Database, scope: Scope, id: string): Statement {
  return db.delete(judges).where(within(scope, eq(judges.id, id)));
}

/** Not if the judge was edited meanwhile: the test would be of values that it no longer has. */
export async function recordTest(db: Database, scope: Scope, tested: JudgeRow, lastTest: JudgeTest): Promise<void> {
  const unchanged = within(scope, eq(judges.id, tested.id), eq(judges.updatedAt, tested.updatedAt));
  await db.update(judges).set({ lastTest }).where(unchanged);
}
