import type { ReactNode } from "react";
import { usePagedList } from "../../api/paged-list.tsx";
import { useProject } from "../../app/project.ts";
import { ButtonLink } from "../../components/ui/button.tsx";
import { Section } from "../../components/ui/page.tsx";
import { Loaded } from "../../components/ui/states.tsx";
import { RunsTable } from "../runs/list/runs-table.tsx";
import { isWorking, listRefreshMs } from "../runs/run-state.ts";

const SHOWN = 8;

export function RecentRuns(): ReactNode {
  const { params } = useProject();
  const runs = usePagedList("/projects/{project}/runs", { params, query: { limit: SHOWN } }, (shown) =>
    listRefreshMs(shown.some(isWorking)),
  );
  if (runs.data?.length === 0) return null;
  const all = (
    <ButtonLink to="/projects/$project/runs" params={params} variant="ghost" size="sm">
      All runs
    </ButtonLink>
  );
  return (
    <Section title="Recent runs" actions={all} className="mt-3">
      <Loaded query={runs}>{(rows) => <RunsTable runs={rows} />}</Loaded>
    </Section>
  );
}
