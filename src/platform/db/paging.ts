import { type Column, lt, type SQL } from "drizzle-orm";
import type { Page, PageQuery } from "../../core/contracts/common.ts";
import { invalid } from "../../core/errors.ts";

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

/** For a list whose cursor is a position in it. */
export function offsetOf({ cursor, offset }: { cursor?: string; offset: number }): number {
  if (cursor && !/^\d{1,15}$/.test(cursor)) throw invalid("invalid_cursor", "Use the next_cursor of the page before.");
  return cursor ? Number(cursor) : offset;
}
