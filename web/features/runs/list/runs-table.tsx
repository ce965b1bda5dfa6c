import { Link, useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { formatCount } from "../../../../src/core/text.ts";
import { useProject } from "../../../app/project.ts";
import { ChangeText } from "../../../components/results/change.tsx";
import { StatusChip } from "../../../components/results/status.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { formatDuration, formatPercent } from "../../../text/numbers.ts";
import { useActiveBaselines } from "../baselines.ts";
import { BaselineChip, CountsBar, LabelChips } from "../run-parts.tsx";
import { headlineOf } from "../run-state.ts";

const FIGURE_COLUMNS: Column<Run>[] = [
  {
    header: "Results",
    width: 170,
    hideBelow: "md",
    cell: ({ counts }) => (
      <div className="flex items-center gap-2.5">
        <CountsBar counts={counts} className="w-20 shrink-0" />
        <span className="text-muted tabular-nums">{formatCount(counts.total)}</span>
      </div>
    ),
  },
  {
    header: "Pass rate",
    width: 90,
    align: "right",
    hideBelow: "sm",
    cell: ({ figures }) => formatPercent(figures?.pass_rate?.value ?? null),
  },
  {
    header: "From baseline",
    width: 130,
    align: "right",
    hideBelow: "md",
    cell: ({ figures }) => (figures?.change ? <ChangeText change={figures.change} unit="rate" /> : "–"),
  },
  {
    header: "Latency",
    width: 90,
    align: "right",
    hideBelow: "md",
    cell: ({ figures }) => formatDuration(figures?.latency_ms?.p50.value ?? null),
  },
  {
    header: "Started",
    width: 140,
    align: "right",
    hideBelow: "sm",
    cell: (run) => (
      <span className="text-muted">
        <Time at={run.created_at} />
      </span>
    ),
  },
];

interface RunsTableProps {
  runs: Run[];
  empty?: ReactNode;
  footer?: ReactNode;
}

export function RunsTable({ runs, empty, footer }: RunsTableProps): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const baselines = useActiveBaselines();
  const linkTo = (run: Run) => ({ to: "/projects/$project/runs/$run", params: { ...params, run: run.id } }) as const;
  const columns: Column<Run>[] = [
    {
      header: "Run",
      cell: (run) => (
        <div className="flex items-center gap-2">
          <Link {...linkTo(run)} tabIndex={-1} className="truncate font-medium">
            <span className="mr-1 inline-block min-w-7 font-normal text-muted tabular-nums">#{run.number}</span>{" "}
            {run.suite.name}
          </Link>
          {baselines.some(({ run_id }) => run_id === run.id) && <BaselineChip />}
          {/* Labels that do not fit wrap out of sight, whole. */}
          <span className="-ml-2 flex h-5 flex-1 flex-wrap gap-x-2 overflow-hidden before:h-5">
            <LabelChips labels={run.labels} />
          </span>
        </div>
      ),
    },
    { header: "Verdict", width: 128, cell: (run) => <StatusChip status={headlineOf(run)} /> },
    ...FIGURE_COLUMNS,
  ];

  return (
    <Table
      label="Runs"
      rows={runs}
      {...{ columns, empty, footer }}
      rowKey={(run) => run.id}
      onOpen={(run) => navigate(linkTo(run))}
    />
  );
}
