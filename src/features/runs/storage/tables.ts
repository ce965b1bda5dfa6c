import type { Plan } from "../plan.ts";
import type { StoredCases } from "./stored-cases.ts";

/** What the queries need of a `RunStore`. */
export interface Tables {
  readonly sql: SqlStorage;
  readonly plan: Plan;
  readonly cases: StoredCases;
  /** The ids of pending results that have no row yet. */
  readonly unstarted: ReadonlySet<number>;
}

/** A query, or a part of one, with what it binds. */
export interface Clause {
  sql: string;
  values: (string | number | ArrayBuffer)[];
}

/** For a set of ids or positions. A byte for each fits SQLite's 2 MB for a value, which a list of them would not. */
export function among(column: "id" | "position", numbers: number[]): Clause {
  const marks = new Uint8Array(numbers.reduce((most, number) => Math.max(most, number), 0) + 1);
  for (const number of numbers) marks[number] = 1;
  return { sql: `${column} < ${marks.length} AND substr(?, ${column} + 1, 1) = x'01'`, values: [marks.buffer] };
}

export function withIds(ids: number[]): Clause {
  return { sql: "id IN (SELECT value FROM json_each(?))", values: [JSON.stringify(ids)] };
}

export function allOf(...clauses: Clause[]): Clause {
  return { sql: clauses.map(({ sql }) => sql).join(" AND "), values: clauses.flatMap(({ values }) => values) };
}

export function after(id: number): Clause {
  return { sql: "id > ?", values: [id] };
}
