import { apiQuery, queryClient } from "../../../api/queries.ts";
import { PAGE_ROWS } from "../../../api/row-window.ts";
import { SESSION_QUERY } from "../../../app/session.tsx";
import type { UrlState } from "../../../app/url-state.ts";
import { filterOf } from "./result-filter.ts";

/** Asks for a run and its first rows together. The page would ask for one after the other, once it is drawn. */
export async function prefetchRun(params: { project: string; run: string }, url: UrlState): Promise<void> {
  if (!(await queryClient.ensureQueryData(SESSION_QUERY).catch(() => null))) return;
  const query = { ...filterOf(url), offset: 0, limit: PAGE_ROWS };
  await Promise.all([
    queryClient.prefetchQuery(apiQuery("/projects/{project}/runs/{run}", { params })),
    queryClient.prefetchQuery(apiQuery("/projects/{project}/runs/{run}/rows", { params, query })),
  ]);
}
