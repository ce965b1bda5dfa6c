import { and, desc, eq, or, type SQL, sql } from "drizzle-orm";
import type { PageQuery } from "../../core/contracts/common.ts";
import type { ResponseMapping } from "../../core/contracts/connector.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { olderThanCursor } from "../../platform/db/paging.ts";
import { connectors } from "../../platform/db/schema/connectors.ts";
import { noneCalled } from "../../platform/ids.ts";
import type { Scope } from "../../platform/scope.ts";

export type ConnectorRow = Omit<typeof connectors.$inferSelect, "projectId">;
export type ConnectorChanges = Partial<Omit<ConnectorRow, "id" | "revision">>;

function within(scope: Scope, ...conditions: (SQL | undefined)[]): SQL | undefined {
  return and(eq(connectors.projectId, scope.projectId), ...conditions);
}

/** One row more than the page holds. */
export function listConnectorRows(
  db: Database,
  scope: Scope,
  query: PageQuery & { active?: string },
): Promise<ConnectorRow[]> {
  const isActive = sql`(${connectors.activeRevision} is ${connectors.revision})`;
  const byState = query.active ? sql`${isActive} = ${Number(query.active === "true")}` : undefined;
  return db
    .select()
    .from(connectors)
    .where(within(scope, olderThanCursor(connectors.id, query), byState))
    .orderBy(desc(connectors.id))
    .limit(query.limit + 1);
}

export async function findConnector(db: Database, scope: Scope, nameOrId: string): Promise<ConnectorRow> {
  const rows = await db
    .select()
    .from(connectors)
    .where(within(scope, or(eq(connectors.id, nameOrId), eq(connectors.name, nameOrId))));
  const row = rows.find(({ id }) => id === nameOrId) ?? rows[0];
  if (!row) throw noneCalled("connector", nameOrId);
  return row;
}

export function connectorInsert(db: Database, scope: Scope, row: ConnectorRow): Statement {
  return db.insert(connectors).values({ ...row, projectId: scope.projectId });
}

export function connectorUpdate(db: Database, scope: Scope, id: string, changes: ConnectorChanges): Statement {
  return db
    .update(connectors)
    .set(changes)
    .where(within(scope, eq(connectors.id, id)));
}

/** The revision also moves on if another edit came between reading `seen` and this write. */
export function connectorReplace(
  db: Database,
  scope: Scope,
  seen: ConnectorRow,
  changes: ConnectorChanges,
  requestChanged: boolean,
): Statement {
  const { revision } = connectors;
  const next = requestChanged ? sql`${revision} + 1` : sql`${revision} + (${revision} != ${seen.revision})`;
  return db
    .update(connectors)
    .set({ ...changes, revision: next })
    .where(within(scope, eq(connectors.id, seen.id)));
}

/** Leaves the request as it is stored, whoever edited it last. */
export function mappingUpdate(
  db: Database,
  scope: Scope,
  id: string,
  mapping: ResponseMapping,
  changes: ConnectorChanges,
): Statement {
  const definition = sql`json_set(${connectors.definition}, '$.response', json(${JSON.stringify(mapping)}))`;
  return db
    .update(connectors)
    .set({ ...changes, definition })
    .where(within(scope, eq(connectors.id, id)));
}

export function connectorDelete(db: Database, scope: Scope, id: string): Statement {
  return db.delete(connectors).where(within(scope, eq(connectors.id, id)));
}

/** Returns whether the connector still exists. If its request was edited meanwhile, the test is stale from the start. */
export async function recordTest(
  db: Database,
  scope: Scope,
  tested: ConnectorRow,
  lastTest: ConnectorRow["lastTest"],
): Promise<boolean> {
  const changes = { lastTest, testedRevision: tested.revision };
  const rows = await db
    .update(connectors)
    .set(changes)
    .where(within(scope, eq(connectors.id, tested.id)))
    .returning({ id: connectors.id });
  return rows.length > 0;
}
