import { notifyManager, QueryCache, QueryClient, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { PathOf, ReplyOf, RequestOf } from "../../src/client/client.ts";
import { eachItem } from "../../src/client/pages.ts";
import type { Page } from "../../src/core/contracts/common.ts";
import { api } from "./api.ts";
import { problemOf } from "./problems.ts";

export const SESSION_KEY = ["session"];

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: (failures, error) => failures < 2 && (problemOf(error)?.status ?? 500) >= 500 },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({
    // Asking again who is signed in is what sends someone whose session has ended to the sign-in page.
    onError: (error) => {
      if (problemOf(error)?.status === 401) void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
    },
  }),
});

/** Ends once the screen shows what the server has now. */
export async function readAgain(): Promise<void> {
  await queryClient.invalidateQueries();
  await new Promise<void>((shown) => notifyManager.schedule(shown));
}

type GetPath = PathOf<"GET">;

export interface ApiQuery<Data> {
  queryKey: unknown[];
  queryFn(context: { signal: AbortSignal }): Promise<Data>;
}

/** Options for `useQuery`, to spread when more are needed. The key starts with the route's path. */
export function apiQuery<Path extends GetPath>(
  path: Path,
  request: RequestOf<"GET", Path>,
): ApiQuery<ReplyOf<"GET", Path>> {
  return { queryKey: [path, request], queryFn: ({ signal }) => api.get(path, { ...request, signal }) };
}

export function useApi<Path extends GetPath>(
  path: Path,
  request: RequestOf<"GET", Path>,
): UseQueryResult<ReplyOf<"GET", Path>> {
  return useQuery(apiQuery(path, request));
}

export type ItemOf<Path extends GetPath> = ReplyOf<"GET", Path> extends { items: (infer Item)[] } ? Item : never;

export function fetchPage<Path extends GetPath>(
  path: Path,
  request: RequestOf<"GET", Path>,
  cursor: string | undefined,
  signal: AbortSignal,
): Promise<Page<ItemOf<Path>>> {
  const query = { ...(request as { query?: object }).query, cursor };
  return api.get(path, { ...request, query, signal }) as Promise<Page<ItemOf<Path>>>;
}

/** Every item of a list that people make by hand, such as connectors. For lists that grow, see `usePagedList`. */
export function useApiList<Path extends GetPath>(
  path: Path,
  request: RequestOf<"GET", Path>,
  /** For a list that changes by itself. */
  refreshMs?: number,
): UseQueryResult<ItemOf<Path>[]> {
  return useQuery({
    refetchInterval: refreshMs,
    queryKey: [path, request, "all"],
    queryFn: async ({ signal }) => {
      const items: ItemOf<Path>[] = [];
      for await (const item of eachItem((cursor) => fetchPage(path, request, cursor, signal))) items.push(item);
      return items;
    },
  });
}
