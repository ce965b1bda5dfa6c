import { and, eq, type SQL } from "drizzle-orm";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { schedules } from "../../platform/db/schema/automation.ts";
import { suites } from "../../platform/db/schema/suites.ts";
import { pendingUpgrades } from "../../platform/db/schema/upgrades.ts";
import type { Scope } from "../../platform/scope.ts";

export type PendingUpgrade = Omit<typeof pendingUpgrades.$inferSelect, "projectId">;

export function selectPending(db: Database, scope: Scope): Promise<PendingUpgrade[]> {
  return db.select().from(pendingUpgrades).where(eq(pendingUpgrades.projectId, scope.projectId));
}

export function pendingDelete(db: Database, scope: Scope, { kind, id }: PendingUpgrade): Statement {
  const { projectId } = pendingUpgrades;
  return db
    .delete(pendingUpgrades)
    .where(and(eq(projectId, scope.projectId), eq(pendingUpgrades.kind, kind), eq(pendingUpgrades.id, id)));
}

export async function selectSuiteDefinition(
  db: Database,
  scope: Scope,
  id: string,
): Promise<SuiteDefinition | undefined> {
  return (await db.select().from(suites).where(suiteIn(scope, id)).get())?.definition;
}

export function suiteDefinitionUpdate(db: Database, scope: Scope, id: string, definition: SuiteDefinition): Statement {
  return db.update(suites).set({ definition }).where(suiteIn(scope, id));
}

export function selectSchedulesOf(
  db: Database,
  scope: Scope,
  suiteId: string,
): Promise<{ id: string; variables: JsonObject }[]> {
  return db
    .select()
    .from(schedules)
    .where(and(eq(schedules.projectId, scope.projectId), eq(schedules.suiteId, suiteId)));
}

export function scheduleVariablesUpdate(db: Database, scope: Scope, id: string, variables: JsonObject): Statement {
  return db
    .update(schedules)
    .set({ variables })
    .where(and(eq(schedules.projectId, scope.projectId), eq(schedules.id, id)));
}

function suiteIn(scope: Scope, id: string): SQL | undefined {
  return and(eq(suites.projectId, scope.projectId), eq(suites.id, id));
}
