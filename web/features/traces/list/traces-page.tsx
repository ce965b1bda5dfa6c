import { useQuery } from "@tanstack/react-query";
import { DatabaseZap } from "lucide-react";
import { type ReactNode, useState } from "react";
import { apiQuery } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { Button } from "../../../components/ui/button.tsx";
import { Page } from "../../../components/ui/page.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { AddDialog } from "../add-dialog.tsx";
import { TraceDrawer } from "../trace/trace-drawer.tsx";
import { TraceCharts } from "../trace-charts.tsx";
import { TraceTable } from "../trace-table.tsx";
import { FirstTrace } from "./first-trace.tsx";
import { useTraceFilter } from "./trace-filter.ts";
import { TraceFilters } from "./trace-filters.tsx";

const WAITING_MS = 2_000;

export function TracesPage(): ReactNode {
  const { params } = useProject();
  const [url] = useUrlState();
  const filter = useTraceFilter();
  const [isAdding, setAdding] = useState(false);
  const newest = useQuery({
    ...apiQuery("/projects/{project}/traces", { params, query: { limit: 1 } }),
    refetchInterval: ({ state }) => state.data?.items.length === 0 && WAITING_MS,
  });
  const isEmpty = newest.data?.items.length === 0 && filter.source !== "run";
  const add = newest.data && !isEmpty && (
    <Button icon={DatabaseZap} needs="member" onClick={() => setAdding(true)}>
      Add all that match to a dataset
    </Button>
  );
  return (
    <Page title="Traces" width="full" actions={add} aside={url.trace && <TraceDrawer id={url.trace} />}>
      <Loaded query={newest}>
        {() =>
          isEmpty ? (
            <FirstTrace />
          ) : (
            <div className="flex flex-col gap-3">
              <TraceFilters />
              {!url.trace && <TraceCharts filter={filter} />}
              <TraceTable filter={filter} nothing="Try a longer period, or fewer filters." />
            </div>
          )
        }
      </Loaded>
      {isAdding && <AddDialog source={{ filter }} onClose={() => setAdding(false)} />}
    </Page>
  );
}
