import { and, count, desc, eq, gt, inArray, lt, or, type SQL, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { EvaluatorVersion } from "../../core/contracts/evaluator.ts";
import { invalid, notFound } from "../../core/errors.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { draftedSteps, evaluators, evaluatorVersions } from "../../platform/db/schema/evaluators.ts";
import type { Scope } from "../../platform/scope.ts";

export type EvaluatorRow = Omit<typeof evaluators.$inferSelect, "projectId">;

function within(scope: Scope, ...conditions: (SQL | undefined)[]): SQL | undefined {
  return and(eq(evaluators.projectId, scope.projectId), ...conditions);
}

function versionsOf(scope: Scope, id: string): SQL | undefined {
  return and(eq(evaluatorVersions.projectId, scope.projectId), eq(evaluatorVersions.evaluatorId, id));
}

/** One parameter for any number of values: D1 binds at most 100. */
function listOf(values: string[]): SQL {
  return sql`(select value from json_each(${JSON.stringify(values)}))`;
}

/** One more than the limit, by id. */
export function evaluatorsAfter(db: Database, scope: Scope, { cursor, limit }: PageQuery): Promise<EvaluatorRow[]> {
  return db
    .select()
    .from(evaluators)
    .where(within(scope, cursor ? gt(evaluators.id, cursor) : undefined))
    .orderBy(evaluators.id)
    .limit(limit + 1);
}

export async function evaluatorsCalled(db: Database, scope: Scope, idsOrNames: string[]): Promise<EvaluatorRow[]> {
  if (idsOrNames.length === 0) return [];
  const called = or(inArray(evaluators.id, listOf(idsOrNames)), inArray(evaluators.name, listOf(idsOrNames)));
  return db.select().from(evaluators).where(within(scope, called));
}

export async function findEvaluator(db: Database, scope: Scope, id: string): Promise<EvaluatorRow> {
  const [row] = await db
    .select()
    .from(evaluators)
    .where(within(scope, eq(evaluators.id, id)));
  if (!row) throw notFound("evaluator");
  return row;
}

export async function countEvaluators(db: Database, scope: Scope): Promise<number> {
  const [row] = await db.select({ total: count() }).from(evaluators).where(within(scope));
  return row?.total ?? 0;
}

/** Of two simultaneous saves, the second breaks the versions' primary key and writes nothing. */
export function versionWrites(db: Database, scope: Scope, row: EvaluatorRow, createdBy: string): Statement[] {
  const { projectId } = scope;
  const { id, ...changes } = row;
  const { version, definition, updatedAt: createdAt } = row;
  return [
    db.insert(evaluatorVersions).values({ projectId, evaluatorId: id, version, definition, createdBy, createdAt }),
    db
      .insert(evaluators)
      .values({ ...row, projectId })
      .onConflictDoUpdate({ target: [evaluators.projectId, evaluators.id], set: changes }),
  ];
}

export function evaluatorDeletes(db: Database, scope: Scope, id: string): Statement[] {
  return [
    db.delete(evaluatorVersions).where(versionsOf(scope, id)),
    db.delete(evaluators).where(within(scope, eq(evaluators.id, id))),
  ];
}

export async function selectVersions(
  db: Database,
  scope: Scope,
  id: string,
  { cursor, limit }: PageQuery,
): Promise<Page<Omit<EvaluatorVersion, "fingerprint">>> {
  await findEvaluator(db, scope, id);
  if (cursor && !/^\d{1,9}$/.test(cursor)) throw invalid("invalid_cursor", "cursor: Use a page's next_cursor.");
  const { version, definition, createdBy, createdAt } = evaluatorVersions;
  const rows = await db
    .select({ version, definition, created_by: createdBy, created_at: createdAt })
    .from(evaluatorVersions)
    .where(and(versionsOf(scope, id), cursor ? lt(version, Number(cursor)) : undefined))
    .orderBy(desc(version))
    .limit(limit + 1);
  const items = rows.slice(0, limit);
  return { items, next_cursor: rows.length > limit ? String(items.at(-1)?.version) : null };
}

export async function stepsByKey(db: Database, scope: Scope, keys: string[]): Promise<Map<string, string[]>> {
  if (keys.length === 0) return new Map();
  const rows = await db
    .select()
    .from(draftedSteps)
    .where(and(eq(draftedSteps.projectId, scope.projectId), inArray(draftedSteps.key, listOf(keys))));
  return new Map(rows.map((row) => [row.key, row.steps]));
}

/** Returns the steps that are stored: of two simultaneous drafts, the first. */
export async function keepSteps(db: Database, scope: Scope, key: string, steps: string[]): Promise<string[]> {
  const row = { projectId: scope.projectId, key, steps, createdAt: new Date().toISOString() };
  await db.insert(draftedSteps).values(row).onConflictDoNothing();
  return (await stepsByKey(db, scope, [key])).get(key) ?? steps;
}
