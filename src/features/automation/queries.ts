import { and, eq, isNull, sql } from "drizzle-orm";
import type { ScheduleTurn } from "../../core/contracts/automation.ts";
import { notFound } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Database } from "../../platform/db/database.ts";
import { rowsOf } from "../../platform/db/project-rows.ts";
import { schedules, triggers, webhooks } from "../../platform/db/schema/automation.ts";
import { projects } from "../../platform/db/schema/projects.ts";
import type { Scope } from "../../platform/scope.ts";

export type TriggerRow = Omit<typeof triggers.$inferSelect, "projectId">;
export type ScheduleRow = Omit<typeof schedules.$inferSelect, "projectId">;
export type WebhookRow = Omit<typeof webhooks.$inferSelect, "projectId">;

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
