import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { PathOf, RequestOf } from "../../src/client/client.ts";
import { Button } from "../components/ui/button.tsx";
import { fetchPage, type ItemOf } from "./queries.ts";

export interface PagedList<Item> {
  data: Item[] | undefined;
  error: unknown;
  refetch(): unknown;
  /** A "Show more" button for a table's footer, while there is more. */
  more: ReactNode;
}

/** A list that grows, such as runs or the audit log, a page at a time. */
export function usePagedList<Path extends PathOf<"GET">>(
  path: Path,
  request: RequestOf<"GET", Path>,
  refreshMs?: (items: ItemOf<Path>[]) => number | false,
): PagedList<ItemOf<Path>> {
  const query = useInfiniteQuery({
    queryKey: [path, request, "pages"],
    queryFn: ({ pageParam, signal }) => fetchPage(path, request, pageParam, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => refreshMs?.(state.data?.pages.flatMap((page) => page.items) ?? []) ?? false,
  });
  const more = query.hasNextPage && (
    <Button variant="ghost" size="sm" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
      Show more
    </Button>
  );
  return { data: query.data?.pages.flatMap((page) => page.items), error: query.error, refetch: query.refetch, more };
}
