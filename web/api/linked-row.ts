import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import type { RowsQuery } from "./row-window.ts";

const PAGE_ROWS = 200;
/** Lists are not indexed by position, so a search for one row reads them from the top. */
const MOST_ROWS_SEARCHED = 4000;

/** The index of the row that was already open when its list appeared, as after following a link. */
export function useLinkedRow(
  isOpen: boolean,
  find: (signal: AbortSignal) => Promise<number | null>,
): number | undefined {
  const [enabled] = useState(isOpen);
  const { data } = useQuery({
    queryKey: ["linked row", useId()],
    queryFn: ({ signal }) => find(signal),
    enabled,
    staleTime: "static",
    gcTime: 0,
  });
  return data ?? undefined;
}

export async function searchRows<Row>(
  queryOf: RowsQuery<Row>,
  isWanted: (row: Row) => boolean,
  signal: AbortSignal,
): Promise<number | null> {
  for (let offset = 0; offset < MOST_ROWS_SEARCHED; offset += PAGE_ROWS) {
    const { items, total } = await queryOf({ offset, limit: PAGE_ROWS }).queryFn({ signal });
    const index = items.findIndex(isWanted);
    if (index >= 0) return offset + index;
    if (offset + PAGE_ROWS >= total) break;
  }
  return null;
}
