import { and, desc, eq, type SQL } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Page, PageQuery } from "../../core/contracts/common.ts";
import { conflict, notFound } from "../../core/errors.ts";
import type { Scope } from "../scope.ts";
import type { Database, Statement } from "./database.ts";
import { olderThanCursor, toPage } from "./paging.ts";

type Table = SQLiteTable & { id: SQLiteColumn; projectId: SQLiteColumn };

/** The queries of a small table of records that belong to a project, such as its webhooks. */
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

export function rowsOf<Row extends { id: string }>(table: Table, noun: string, limit: number): Rows<Row> {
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
