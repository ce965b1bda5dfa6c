import type { DatabaseSync, SQLInputValue } from "node:sqlite";

/** As much of an object's `SqlStorage` as queries use, on Node's SQLite. */
export function sqlStorageOn(db: DatabaseSync): { exec(query: string, ...values: SQLInputValue[]): unknown[] } {
  return {
    exec(query, ...values) {
      const bound = values.map((value) => (value instanceof ArrayBuffer ? new Uint8Array(value) : value));
      const statement = db.prepare(query);
      const names = statement.columns().map(({ name }) => name);
      statement.setReturnArrays(true);
      const lists = statement.all(...bound);
      const rows = lists.map((list) => Object.fromEntries(names.map((name, index) => [name, list[index]])));
      return Object.assign(rows, { toArray: () => [...rows], one: () => rows[0], raw: () => lists });
    },
  };
}
