import { useQueries } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { useSettled } from "../components/ui/settled.ts";
import type { ApiQuery } from "./queries.ts";

export const PAGE_ROWS = 100;
/** Dragging the scrollbar passes hundreds of pages that nobody will read. */
const SCROLL_PAUSE_MS = 40;

export type RowsQuery<Row> = (page: { offset: number; limit: number }) => ApiQuery<{ total: number; items: Row[] }>;

export interface RowWindow<Row> {
  /** Of the rows that match; `undefined` until the first reply. */
  total: number | undefined;
  error: unknown;
  refetch(): void;
  rowAt(index: number): Row | undefined;
  onRange(first: number, last: number): void;
}

/**
 * Feeds a `VirtualTable` with the page of rows in view and its two neighbours, so that steady scrolling never meets a
 * gap. A new filter needs a new `key` on the caller.
 */
export function useRowWindow<Row>(queryOf: RowsQuery<Row>): RowWindow<Row> {
  const [middle, setMiddle] = useState(0);
  const centre = useSettled(middle, SCROLL_PAUSE_MS);
  const total = useRef<number>(undefined);
  const pages = [centre, centre + 1, centre - 1].filter(
    (page) => page === centre || (page >= 0 && page * PAGE_ROWS < (total.current ?? 0)),
  );
  const replies = useQueries({
    queries: pages.map((page) => ({ ...queryOf({ offset: page * PAGE_ROWS, limit: PAGE_ROWS }), gcTime: 30_000 })),
  });
  total.current = replies[0]?.data?.total ?? total.current;
  const failed = replies.find(({ data, error }) => error && !data);

  return {
    total: total.current,
    error: failed?.error,
    refetch: () => void failed?.refetch(),
    rowAt: (index) => replies[pages.indexOf(Math.floor(index / PAGE_ROWS))]?.data?.items[index % PAGE_ROWS],
    onRange: (first, last) => setMiddle(Math.floor((first + last) / 2 / PAGE_ROWS)),
  };
}
