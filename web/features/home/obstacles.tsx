import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { apiQuery } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { DependentLink } from "../../components/records/used-by.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import { Time } from "../../components/ui/time.tsx";
import { listRefreshMs } from "../runs/run-state.ts";

/** The suites, schedules and triggers that cannot start, which no run would otherwise tell of. */
export function Obstacles(): ReactNode {
  const { params } = useProject();
  const query = { ...apiQuery("/projects/{project}/obstacles", { params }), refetchInterval: listRefreshMs(false) };
  const obstacles = useQuery(query).data?.items ?? [];
  if (obstacles.length === 0) return null;
  return (
    <Notice tone="warn" title="Some runs cannot start">
      <ul className="flex flex-col gap-1">
        {obstacles.map(({ at, reason, ...dependent }) => (
          <li key={dependent.id}>
            The {dependent.kind} <DependentLink dependent={dependent} />
            {at && (
              <>
                {" "}
                started no run <Time at={at} />
              </>
            )}
            : {reason.message}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
