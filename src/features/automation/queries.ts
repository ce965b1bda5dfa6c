import { and, desc, eq, isNull, type SQL, sql } from "drizzle-orm";
import type { ScheduleTurn } from "../../core/contracts/automation.ts";
import type { Page, PageQuery } from "../../core/contracts/common.ts";
import { conflict, notFound } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { olderThanCursor, toPage } from "../../platform/db/paging.ts";
import { schedules, triggers, webhooks } from "../../platform/db/schema/automation.ts";
import { projects } from "../../platform/db/schema/projects.ts";
import type { Scope } from "../../platform/scope.ts";

export type TriggerRow = Omit<typeof triggers.$inferSelect, "projectId">;
export type ScheduleRow = Omit<typeof schedules.$inferSelect, "projectId">;
export type WebhookRow = Omit<typeof webhooks.$inferSelect, "projectId">;

type Table = typeof triggers | typeof schedules | typeof webhooks;

/** The queries that triggers, schedules and webhooks have in common. */
export interface Rows<Row> {
  noun: string;
  all(db: Database, scope: Scope): Promise<Row[]>;
  page<Item>(db: Database, scope: Scope, query: PageQuery, present: (row: Row) => Item): Promise<Page<Item>>;
  find(db: Database, scope: Scope, id: string): Promise<Row>;
  assertRoom(db: Database, scope: Scope): Promise<void>;
  insert(db: Database, scope: Scope, row: Row): Statement;
  /** Sets only what `changes` defines, so that an edit and a firing do not undo each other. */
  update(db: Database, scope: Scope, id: string, changes: Partial<Row>): Statement;
  delete(db: Database, scope: Scope, id: string): Statement;
}

function rowsOf<Row extends TriggerRow | ScheduleRow | WebhookRow>(
  table: Table,
  noun: string,
  limit: number,
): Rows<Row> {
  const within = (scope: Scope, condition?: SQL) => and(eq(table.projectId, scope.projectId), condition);
  const select = async (db: Database, where: SQL | undefined): Promise<Row[]> =>
    (await db.select().from(table).where(where).orderBy(desc(table.id))) as unknown as Row[];
  return {
    noun,
    all: (db, scope) => select(db, within(scope)),
    page: async (db, scope, query, present) =>
      toPage(await select(db, within(scope, olderThanCursor(table.id, query))), query, present),
    async find(db, scope, id) {
      const [row] = await select(db, within(scope, eq(table.id, id)));
      if (!row) throw notFound(noun);
      return row;
    },
    async assertRoom(db, scope) {
      if ((await db.$count(table, within(scope))) < limit) return;
      throw conflict("limit_reached", `A project has at most ${limit} ${noun}s. Delete one first.`);
    },
    insert: (db, scope, row) => db.insert(table).values({ ...row, projectId: scope.projectId }),
    update: (db, scope, id, changes) =>
      db
        .update(table)
        // Drizzle refuses an update that sets nothing.
        .set({ ...changes, projectId: scope.projectId })
        .where(within(scope, eq(table.id, id))),
    delete: (db, scope, id) => db.delete(table).where(within(scope, eq(table.id, id))),
  };
}

export const triggerRows = rowsOf<TriggerRow>(triggers, "trigger", LIMITS.triggers);
export const scheduleRows = rowsOf<ScheduleRow>(schedules, "schedule", LIMITS.schedules);
export const webhookRows = rowsOf<WebhookRow>(webhooks, "webhook", LIMITS.webhooks);

/** The one query without a scope: a hook's address is what tells its tenant. */
export async function locateTrigger(db: Database, id: string): Promise<{ trigger: TriggerRow; scope: Scope }> {
  const [found] = await db
    .select({ trigger: triggers, scope: { projectId: projects.id, organizationId: projects.organizationId } })
    .from(triggers)
    .innerJoin(projects, eq(projects.id, triggers.projectId))
    .where(and(eq(triggers.id, id), isNull(projects.deletedAt)));
  if (!found) throw notFound("trigger");
  return found;
}

export async function projectExists(db: Database, scope: Scope): Promise<boolean> {
  return (await db.$count(projects, and(eq(projects.id, scope.projectId), isNull(projects.deletedAt)))) > 0;
}

/** A schedule that was retimed during its turn keeps the new time. */
export async function recordTurn(
  db: Database,
  scope: Scope,
  due: ScheduleRow,
  taken: { lastTurn: ScheduleTurn; lastRunId?: string; nextRunAt: string | null },
): Promise<void> {
  const { nextRunAt } = schedules;
  const next = sql`case when ${nextRunAt} = ${due.nextRunAt} then ${taken.nextRunAt} else ${nextRunAt} end`;
  await db
    .update(schedules)
    .set({ ...taken, nextRunAt: next })
    .where(and(eq(schedules.projectId, scope.projectId), eq(schedules.id, due.id)));
}
