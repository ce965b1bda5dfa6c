import { type Column, lt, type SQL } from "drizzle-orm";
import type { Page, PageQuery } from "../../core/contracts/common.ts";

/** For lists ordered by id, newest first, that fetch `limit + 1` rows. */
export function olderThanCursor(id: Column, query: PageQuery): SQL | undefined {
  return query.cursor ? lt(id, query.cursor) : undefined;
}

export function toPage<Row extends { id: string }, Item>(
  rows: Row[],
  query: PageQuery,
  present: (row: Row) => Item,
): Page<Item> {
  const shown = rows.slice(0, query.limit);
  return { items: shown.map(present), next_cursor: rows.length > query.limit ? (shown.at(-1)?.id ?? null) : null };
}
