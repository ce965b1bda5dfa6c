import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import type { LiveMessage, Run } from "../../../../src/core/contracts/run.ts";
import { api } from "../../../api/api.ts";
import { apiQuery, queryClient } from "../../../api/queries.ts";
import { keepConnected } from "./reconnecting-socket.ts";

const RUN = "/projects/{project}/runs/{run}";

/** Even a socket that looks open may have died silently, so polling never quite stops. */
const POLL_MS = { dropped: 2000, connected: 15_000 };
const REFRESH_GAP_MS = 600;

function mayChange(run: Run | undefined): boolean {
  return run !== undefined && run.status !== "completed" && run.status !== "cancelled";
}

/** A run, kept up to date over its socket. While that is down, it is polled instead. */
export function useLiveRun(project: string, run: string): { query: UseQueryResult<Run>; dropped: boolean } {
  const [dropped, setDropped] = useState(false);
  const query = useQuery({
    ...apiQuery(RUN, { params: { project, run } }),
    refetchInterval: ({ state }) => mayChange(state.data) && (dropped ? POLL_MS.dropped : POLL_MS.connected),
  });
  const live = mayChange(query.data);

  useEffect(() => {
    if (!live) return;
    const params = { project, run };
    const { queryKey } = apiQuery(RUN, { params });
    const url = location.origin.replace(/^http/, "ws") + api.url(`${RUN}/live`, { params });
    return keepConnected(url, {
      onDrop: () => setDropped(true),
      onMessage: async (text) => {
        const message: LiveMessage = JSON.parse(text);
        setDropped(false);
        if (message.type !== "run") return;
        // A reply still on its way is older than this message.
        await queryClient.cancelQueries({ queryKey });
        queryClient.setQueryData(queryKey, message.run);
      },
    });
  }, [project, run, live]);

  useRefreshWith(query.data);
  return { query, dropped: live && dropped };
}

function followsRun({ queryKey: [path] }: { queryKey: readonly unknown[] }): boolean {
  return ["rows", "results/{result}", "breakdowns"].some((part) => path === `${RUN}/${part}`);
}

/** Reads the rows and the result on screen again as the run moves on: one round at a time, and always a last one. */
function useRefreshWith(run: Run | undefined): void {
  const [busy, setBusy] = useState(false);
  const seen = useRef<string>(undefined);
  const version = run && JSON.stringify([run.status, run.revision, run.counts, run.progress.extra_attempts]);
  const ended = !mayChange(run);

  useEffect(() => {
    seen.current ??= version;
    if (busy || seen.current === version) return;
    seen.current = version;
    setBusy(true);
    // The end of a run also settles its history and its baseline.
    const filters = ended ? {} : { predicate: followsRun };
    void queryClient
      .cancelQueries(filters)
      .then(() => queryClient.invalidateQueries(filters))
      .finally(() => setTimeout(() => setBusy(false), REFRESH_GAP_MS));
  }, [version, busy, ended]);
}
