import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { TraceFilter, TraceRow } from "../../../src/core/contracts/trace.ts";
import { usePagedList } from "../../api/paged-list.tsx";
import { useProject } from "../../app/project.ts";
import { useUrlState } from "../../app/url-state.ts";
import { TwoLines } from "../../components/tables/cells.tsx";
import { type Column, Table } from "../../components/tables/table.tsx";
import { EmptyState, Loaded } from "../../components/ui/states.tsx";
import { Time } from "../../components/ui/time.tsx";
import { formatCost, formatDuration } from "../../text/numbers.ts";
import { TraceStatus } from "./trace-status.tsx";

const PAGE = 50;
const REFRESH_MS = 4_000;

/** Live for as long as only its first page is shown, and no trace is open: rows must not move under a reader. */
export function TraceTable({ filter, nothing }: { filter: TraceFilter; nothing: string }): ReactNode {
  const { params } = useProject();
  const [url, setUrl] = useUrlState();
  const traces = usePagedList(
    "/projects/{project}/traces",
    { params, query: { ...filter, limit: PAGE } },
    (rows) => rows.length <= PAGE && !url.trace && REFRESH_MS,
  );
  const columns: Column<TraceRow>[] = [
    {
      header: "Input and answer",
      cell: (row) => <TwoLines first={row.input ?? row.name} second={row.actual_output ?? row.error ?? "No answer"} />,
    },
    { header: "Status", width: 108, cell: (row) => <TraceStatus trace={row} monitor={filter.monitor} /> },
    { header: "Model", width: 150, hideBelow: "md", cell: ({ model }) => <span className="text-muted">{model}</span> },
    { header: "Latency", width: 84, align: "right", hideBelow: "sm", cell: (row) => formatDuration(row.latency_ms) },
    { header: "Cost", width: 96, align: "right", hideBelow: "md", cell: (row) => formatCost(row.cost_usd) },
    { header: "Started", width: 132, hideBelow: "sm", cell: (row) => <Time at={row.started_at} /> },
  ];
  return (
    <Loaded query={traces}>
      {(rows) => (
        <Table
          label="Traces"
          {...{ columns, rows }}
          rowKey={({ id }) => id}
          current={url.trace}
          onOpen={({ id }) => setUrl({ trace: id })}
          empty={
            <EmptyState icon={SearchX} title="No traces here">
              {nothing}
            </EmptyState>
          }
          footer={traces.more}
        />
      )}
    </Loaded>
  );
}
