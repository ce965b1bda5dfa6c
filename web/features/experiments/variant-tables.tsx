import { useNavigate } from "@tanstack/react-router";
import { Anchor } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Experiment, VariantPair, VariantResult } from "../../../src/core/contracts/experiment.ts";
import { useApi } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { toneOfChange } from "../../components/results/change.tsx";
import { type Column, Table } from "../../components/tables/table.tsx";
import { Button } from "../../components/ui/button.tsx";
import { Chip, TONE_TEXT } from "../../components/ui/chip.tsx";
import { formatChangeInterval, formatDelta, formatInterval, formatTotalCost } from "../../text/figures.ts";
import { formatDuration, formatPercent } from "../../text/numbers.ts";
import { useActiveBaselines } from "../runs/baselines.ts";
import { ApproveDialog } from "../runs/run/approve-dialog.tsx";
import { BaselineChip, CountsBar } from "../runs/run-parts.tsx";

export function VariantTable({ experiment: { variants, best } }: { experiment: Experiment }): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const baselines = useActiveBaselines();
  const [approving, setApproving] = useState<string>();
  const columns: Column<VariantResult>[] = [
    {
      header: "Variant",
      cell: ({ name, beaten_by }) => (
        <span
          className="flex items-center gap-2"
          title={beaten_by.length > 0 ? `Clearly beaten by ${beaten_by.join(", ")}` : undefined}
        >
          <span className="truncate font-medium">{name}</span>
          {best.includes(name) && (best.length > 1 ? <Chip>Not beaten</Chip> : <Chip tone="pass">Best</Chip>)}
        </span>
      ),
    },
    {
      header: "Pass rate",
      cell: ({ pass_rate, counts }) =>
        pass_rate ? (
          <span className="tabular-nums">
            {formatPercent(pass_rate.value)}{" "}
            <span className="@max-xl:hidden text-faint">{formatInterval(pass_rate, "rate")}</span>
          </span>
        ) : (
          <CountsBar counts={counts} />
        ),
    },
    {
      header: "Median latency",
      width: 130,
      align: "right",
      hideBelow: "md",
      cell: ({ latency_p50_ms }) => formatDuration(latency_p50_ms),
    },
    {
      header: "Cost",
      width: 110,
      align: "right",
      hideBelow: "md",
      cell: ({ cost_usd }) => (cost_usd ? formatTotalCost(cost_usd) : "–"),
    },
    {
      header: "Baseline",
      hideHeader: true,
      width: 160,
      align: "right",
      cell: ({ run_id, name, status }) =>
        baselines.some((baseline) => baseline.run_id === run_id) ? (
          <BaselineChip />
        ) : (
          status === "completed" && (
            <Button
              size="sm"
              icon={Anchor}
              needs="admin"
              aria-label={`Make baseline: ${name}`}
              className="-my-1"
              onClick={() => setApproving(run_id)}
            >
              Make baseline
            </Button>
          )
        ),
    },
  ];
  return (
    <>
      <Table
        label="Variants"
        columns={columns}
        rows={variants}
        rowKey={({ name }) => name}
        shortcuts={false}
        onOpen={({ run_id }) => navigate({ to: "/projects/$project/runs/$run", params: { ...params, run: run_id } })}
      />
      {approving && <ApproveVariant run={approving} onClose={() => setApproving(undefined)} />}
    </>
  );
}

function ApproveVariant({ run: id, onClose }: { run: string; onClose(): void }): ReactNode {
  const run = useApi("/projects/{project}/runs/{run}", { params: { ...useProject().params, run: id } }).data;
  return run && <ApproveDialog run={run} onClose={onClose} />;
}

const PAIR_COLUMNS: Column<VariantPair>[] = [
  { header: "From one to another", cell: ({ base, candidate }) => `${base} → ${candidate}` },
  {
    header: "Change in pass rate",
    cell: ({ pass_rate }) =>
      pass_rate ? (
        <span className="tabular-nums">
          <span className={TONE_TEXT[toneOfChange(pass_rate)]}>{formatDelta(pass_rate, "rate")}</span>{" "}
          <span className="text-faint">{formatChangeInterval(pass_rate, "rate")}</span>
        </span>
      ) : (
        "–"
      ),
  },
  { header: "Clear", width: 70, hideBelow: "sm", cell: ({ pass_rate }) => (pass_rate?.significant ? "Yes" : "No") },
];

/** A row opens the two runs in Compare, where they can also be judged pairwise. */
export function PairTable({ experiment: { pairs, variants } }: { experiment: Experiment }): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const runOf = (name: string): string | undefined => variants.find((variant) => variant.name === name)?.run_id;
  return (
    <Table
      label="Paired differences"
      columns={PAIR_COLUMNS}
      rows={pairs}
      rowKey={({ base, candidate }) => JSON.stringify([base, candidate])}
      shortcuts={false}
      className="max-h-72 overflow-y-auto"
      onOpen={({ base, candidate }) =>
        navigate({
          to: "/projects/$project/compare",
          params,
          search: { base: runOf(base), candidate: runOf(candidate) },
        })
      }
    />
  );
}
