import { useNavigate } from "@tanstack/react-router";
import { Plus, Radar } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Monitor } from "../../../../src/core/contracts/monitor.ts";
import { counted, formatCount } from "../../../../src/core/text.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { TimeOr, TwoLines } from "../../../components/tables/cells.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Page } from "../../../components/ui/page.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { formatPercent } from "../../../text/numbers.ts";
import { MonitorSheet } from "./monitor-sheet.tsx";
import { MonitorStatus } from "./monitor-status.tsx";

const COLUMNS: Column<Monitor>[] = [
  {
    header: "Monitor",
    cell: ({ name, evaluators, sample_rate }) => (
      <TwoLines
        first={name}
        second={`${counted(evaluators.length, "evaluator")} on ${formatPercent(sample_rate)} of traces`}
      />
    ),
  },
  { header: "Status", width: 156, cell: (monitor) => <MonitorStatus monitor={monitor} /> },
  { header: "Passed", width: 96, align: "right", hideBelow: "sm", cell: ({ counts }) => formatCount(counts.passed) },
  { header: "Failed", width: 96, align: "right", hideBelow: "sm", cell: ({ counts }) => formatCount(counts.failed) },
  {
    header: "Last trace",
    width: 140,
    hideBelow: "md",
    cell: (row) => <TimeOr at={row.last_trace_at}>None yet</TimeOr>,
  },
];

export function MonitorsPage(): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const monitors = useApiList("/projects/{project}/monitors", { params });
  const [isCreating, setCreating] = useState(false);
  const open = ({ id }: Monitor): Promise<void> =>
    navigate({ to: "/projects/$project/monitors/$monitor", params: { ...params, monitor: id }, ignoreBlocker: true });
  const create = (
    <Button variant="primary" icon={Plus} needs="admin" onClick={() => setCreating(true)}>
      New monitor
    </Button>
  );
  const empty = (
    <EmptyState icon={Radar} title="No monitors yet" action={create}>
      A monitor scores a sample of your traces with your evaluators, and alerts you when the scores drop.
    </EmptyState>
  );
  return (
    <Page title="Monitors" width="full" actions={create}>
      <Loaded query={monitors}>
        {(rows) => (
          <Table label="Monitors" columns={COLUMNS} {...{ rows, empty }} rowKey={({ id }) => id} onOpen={open} />
        )}
      </Loaded>
      {isCreating && <MonitorSheet monitor={null} onSaved={open} onClose={() => setCreating(false)} />}
    </Page>
  );
}
