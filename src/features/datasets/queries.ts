import { and, desc, eq, getTableColumns, lt, or, type SQL, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../core/contracts/common.ts";
import type { Dataset, DatasetVersion } from "../../core/contracts/dataset.ts";
import { invalid, notFound } from "../../core/errors.ts";
import type { Database, Statement } from "../../platform/db/database.ts";
import { olderThanCursor, toPage } from "../../platform/db/paging.ts";
import { datasets, datasetVersions } from "../../platform/db/schema/datasets.ts";
import { noneCalled } from "../../platform/ids.ts";
import type { Scope } from "../../platform/scope.ts";

export type DatasetRow = Omit<typeof datasets.$inferSelect, "projectId">;
export type VersionRow = Omit<typeof datasetVersions.$inferSelect, "projectId">;

function within(scope: Scope, condition: SQL | undefined): SQL | undefined {
  return and(eq(datasets.projectId, scope.projectId), condition);
}

function versionsOf(scope: Scope, datasetId: string, condition: SQL | undefined): SQL | undefined {
  return and(eq(datasetVersions.projectId, scope.projectId), eq(datasetVersions.datasetId, datasetId), condition);
}

export function presentDataset(row: DatasetRow): Dataset {
  const { id, name, description, version, contents, storedBytes, createdAt, updatedAt } = row;
  const times = { created_at: createdAt, updated_at: updatedAt };
  return { id, name, description, version, ...contents, stored_bytes: storedBytes, ...times };
}

export function presentVersion(row: Omit<VersionRow, "chunks">): DatasetVersion {
  return {
    version: row.version,
    ...row.contents,
    note: row.note,
    created_by: row.createdBy,
    created_at: row.createdAt,
  };
}

export async function listDatasets(db: Database, scope: Scope, query: PageQuery): Promise<Page<Dataset>> {
  const rows = await db
    .select()
    .from(datasets)
    .where(within(scope, olderThanCursor(datasets.id, query)))
    .orderBy(desc(datasets.id))
    .limit(query.limit + 1);
  return toPage(rows, query, presentDataset);
}

export function datasetById(db: Database, scope: Scope, id: string): Promise<DatasetRow | undefined> {
  return db
    .select()
    .from(datasets)
    .where(within(scope, eq(datasets.id, id)))
    .get();
}

export function datasetByName(db: Database, scope: Scope, name: string): Promise<DatasetRow | undefined> {
  return db
    .select()
    .from(datasets)
    .where(within(scope, eq(datasets.name, name)))
    .get();
}

export async function findDataset(db: Database, scope: Scope, idOrName: string): Promise<DatasetRow> {
  const where = within(scope, or(eq(datasets.id, idOrName), eq(datasets.name, idOrName)));
  const rows = await db.select().from(datasets).where(where);
  const row = rows.find(({ id }) => id === idOrName) ?? rows[0];
  if (!row) throw noneCalled("dataset", idOrName);
  return row;
}

export async function findVersion(
  db: Database,
  scope: Scope,
  dataset: DatasetRow,
  version: number = dataset.version,
): Promise<VersionRow> {
  if (dataset.version === 0) throw invalid("no_cases", `The dataset "${dataset.name}" has no cases yet. Add some.`);
  const where = versionsOf(scope, dataset.id, eq(datasetVersions.version, version));
  const row = await db.select().from(datasetVersions).where(where).get();
  if (!row) throw notFound(`version of "${dataset.name}". The newest is ${dataset.version}`);
  return row;
}

export async function newestVersion(db: Database, scope: Scope, dataset: DatasetRow): Promise<VersionRow | undefined> {
  return dataset.version === 0 ? undefined : findVersion(db, scope, dataset);
}

export async function hasVersion(db: Database, scope: Scope, datasetId: string, versionId: string): Promise<boolean> {
  return (await db.$count(datasetVersions, versionsOf(scope, datasetId, eq(datasetVersions.id, versionId)))) > 0;
}

export async function listVersions(
  db: Database,
  scope: Scope,
  datasetId: string,
  { cursor, limit }: PageQuery,
): Promise<Page<DatasetVersion>> {
  const { chunks: _chunks, ...columns } = getTableColumns(datasetVersions);
  const rows = await db
    .select(columns)
    .from(datasetVersions)
    .where(versionsOf(scope, datasetId, cursor ? lt(datasetVersions.version, Number(cursor) || 0) : undefined))
    .orderBy(desc(datasetVersions.version))
    .limit(limit + 1);
  const numbered = rows.map((row) => ({ ...row, id: String(row.version) }));
  return toPage(numbered, { limit }, presentVersion);
}

export function datasetInsert(db: Database, scope: Scope, row: DatasetRow): Statement {
  return db.insert(datasets).values({ ...row, projectId: scope.projectId });
}

export function datasetUpdate(
  db: Database,
  scope: Scope,
  id: string,
  changes: Partial<Omit<DatasetRow, "id" | "storedBytes">>,
  addedBytes = 0,
): Statement {
  return db
    .update(datasets)
    .set({ ...changes, storedBytes: sql`${datasets.storedBytes} + ${addedBytes}` })
    .where(within(scope, eq(datasets.id, id)));
}

export function datasetDelete(db: Database, scope: Scope, id: string): Statement {
  return db.delete(datasets).where(within(scope, eq(datasets.id, id)));
}

export function versionInsert(db: Database, scope: Scope, row: VersionRow): Statement {
  return db.insert(datasetVersions).values({ ...row, projectId: scope.projectId });
}
