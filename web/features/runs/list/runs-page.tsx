import { Link, useNavigate } from "@tanstack/react-router";
import { GitCompareArrows, ListChecks, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { Run, RunStatus } from "../../../../src/core/contracts/run.ts";
import { usePagedList } from "../../../api/paged-list.tsx";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { oneOf, useUrlState } from "../../../app/url-state.ts";
import { Button, ButtonLink } from "../../../components/button.tsx";
import { ChangeText } from "../../../components/change.tsx";
import { Select } from "../../../components/input.tsx";
import { EmptyState, Loaded } from "../../../components/states.tsx";
import { STATUSES, StatusChip } from "../../../components/status.tsx";
import { type Column, Table } from "../../../components/table.tsx";
import { Time } from "../../../components/time.tsx";
import { formatCount, formatDuration, formatPercent } from "../../../text/numbers.ts";
import { useActiveBaselines } from "../baselines.ts";
import { BaselineChip, CountsBar, LabelChips } from "../run-parts.tsx";
import { headlineOf, isWorking } from "../run-state.ts";
import { NewRunButton, RunsLayout } from "./runs-layout.tsx";

const RUN_STATUSES: RunStatus[] = ["running", "queued", "paused", "completed", "cancelled"];
const REFRESH_MS = { working: 2000, idle: 30_000 };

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

export function RunsPage(): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const [url, setUrl] = useUrlState();
  const status = oneOf(url.status, RUN_STATUSES);
  const suites = useApiList("/projects/{project}/suites", { params }).data ?? [];
  const baselines = useActiveBaselines();
  const runs = usePagedList(
    "/projects/{project}/runs",
    { params, query: { suite: url.suite, status, limit: 50 } },
    (shown) => (shown.some(isWorking) ? REFRESH_MS.working : REFRESH_MS.idle),
  );

  const linkTo = (run: Run) => ({ to: "/projects/$project/runs/$run", params: { ...params, run: run.id } }) as const;
  const columns: Column<Run>[] = [
    {
      header: "Run",
      cell: (run) => (
        <div className="flex items-center gap-2">
          <Link {...linkTo(run)} tabIndex={-1} className="max-w-full shrink-0 truncate font-medium">
            <span className="mr-1 inline-block min-w-7 font-normal text-muted tabular-nums">#{run.number}</span>{" "}
            {run.suite.name}
          </Link>
          {baselines.some(({ run_id }) => run_id === run.id) && <BaselineChip />}
          <span className="@max-xl:hidden contents">
            <LabelChips labels={run.labels} />
          </span>
        </div>
      ),
    },
    { header: "Verdict", width: 128, cell: (run) => <StatusChip status={headlineOf(run)} /> },
    ...FIGURE_COLUMNS,
  ];

  const empty =
    url.suite || status ? (
      <EmptyState
        icon={SearchX}
        title="No runs match"
        action={<Button onClick={() => setUrl({ suite: undefined, status: undefined })}>Clear filters</Button>}
      />
    ) : (
      <EmptyState icon={ListChecks} title="No runs yet" action={<NewRunButton />}>
        A run sends a dataset through your system and scores every answer.
      </EmptyState>
    );

  return (
    <RunsLayout>
      <div className="flex flex-wrap gap-2">
        <Select
          aria-label="Suite"
          className="w-44 max-sm:grow"
          value={url.suite ?? ""}
          onValue={(suite) => setUrl({ suite: suite || undefined })}
          options={[{ value: "", label: "All suites" }, ...suites.map(({ id, name }) => ({ value: id, label: name }))]}
        />
        <Select
          aria-label="State"
          className="w-36"
          value={status ?? ""}
          onValue={(value) => setUrl({ status: value || undefined })}
          options={[
            { value: "", label: "Any state" },
            ...RUN_STATUSES.map((value) => ({ value, label: STATUSES[value].word })),
          ]}
        />
        <ButtonLink to="/projects/$project/compare" params={params} icon={GitCompareArrows} className="sm:ml-auto">
          Compare runs
        </ButtonLink>
      </div>
      <Loaded query={runs}>
        {(rows) => (
          <Table
            label="Runs"
            {...{ columns, rows, empty }}
            rowKey={(run) => run.id}
            onOpen={(run) => navigate(linkTo(run))}
            footer={runs.more}
          />
        )}
      </Loaded>
    </RunsLayout>
  );
}
