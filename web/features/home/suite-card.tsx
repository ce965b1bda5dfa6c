import { Link } from "@tanstack/react-router";
import { ArrowRight, GitCompareArrows, Play } from "lucide-react";
import type { ReactNode } from "react";
import type { SuiteOverview, TrendPoint } from "../../../src/core/contracts/comparison.ts";
import type { RunStatus } from "../../../src/core/contracts/run.ts";
import { baseToCompare } from "../../../src/core/verdict/baseline/base-to-compare.ts";
import { useProject } from "../../app/project.ts";
import { STATUSES, StatusChip } from "../../components/results/status.tsx";
import { ButtonLink } from "../../components/ui/button.tsx";
import { Card } from "../../components/ui/page.tsx";
import { Interval, Stat } from "../../components/ui/stat.tsx";
import { Time } from "../../components/ui/time.tsx";
import { formatCost, formatDuration, formatPercent } from "../../text/numbers.ts";
import { useActiveBaselines } from "../runs/baselines.ts";
import { Sparkline, TrendChart } from "./trend-chart.tsx";

export function SuiteCard({ suite }: { suite: SuiteOverview }): ReactNode {
  const { params } = useProject();
  const latest = suite.trend.at(-1);
  const open = suite.open_run && { ...suite.open_run, status: suite.open_run.status as RunStatus };
  return (
    <Card role="region" aria-label={suite.name} className="p-0">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3 p-4">
        <div className="min-w-0 grow basis-80">
          <div className="flex min-h-7 flex-wrap items-center gap-x-2.5 gap-y-1">
            <h2 className="truncate font-semibold text-lg tracking-tight">
              <Link
                to="/projects/$project/runs"
                params={params}
                search={{ suite: suite.id }}
                className="hover:underline"
              >
                {suite.name}
              </Link>
            </h2>
            {latest && <StatusChip status={latest.outcome} />}
            {latest && (
              <span className="text-muted">
                #{latest.number} · <Time at={latest.created_at} />
              </span>
            )}
            {open && (
              <Link to="/projects/$project/runs/$run" params={{ ...params, run: open.id }} className="flex">
                <StatusChip status={open.status}>
                  #{open.number} {STATUSES[open.status].word.toLowerCase()}
                </StatusChip>
              </Link>
            )}
          </div>
          <p className="wrap-anywhere mt-0.5 text-muted">{latest?.reason ?? "No run has a verdict yet."}</p>
        </div>
        <Actions suite={suite} latest={latest} />
      </div>
      {latest && <Trends suite={suite} latest={latest} />}
    </Card>
  );
}

function Actions({ suite, latest }: { suite: SuiteOverview; latest: TrendPoint | undefined }): ReactNode {
  const { params } = useProject();
  const baseline = useActiveBaselines().find(({ id }) => id === suite.baseline_id);
  const base = baseline && baseToCompare({ ...baseline, updated: Boolean(baseline.updated_from?.length) });
  return (
    <div className="flex flex-wrap gap-2">
      <ButtonLink
        to="/projects/$project/runs/new"
        params={params}
        search={{ suite: suite.id }}
        size="sm"
        icon={Play}
        needs="member"
      >
        Run
      </ButtonLink>
      {latest && base && base !== latest.run_id && (
        <ButtonLink
          to="/projects/$project/compare"
          params={params}
          search={{ base, candidate: latest.run_id }}
          size="sm"
          icon={GitCompareArrows}
        >
          <span>
            Compare<span className="@max-xl:sr-only"> with baseline</span>
          </span>
        </ButtonLink>
      )}
      {latest && (
        <ButtonLink to="/projects/$project/runs/$run" params={{ ...params, run: latest.run_id }} size="sm">
          Open run #{latest.number} <ArrowRight />
        </ButtonLink>
      )}
    </div>
  );
}

function costOf({ cost_usd, judge_cost_usd }: TrendPoint): number | null {
  return cost_usd.sum === null && !judge_cost_usd.sum ? null : (cost_usd.sum ?? 0) + (judge_cost_usd.sum ?? 0);
}

function costNote(point: TrendPoint): string | undefined {
  if (costOf(point) === null) return "Needs token counts and a price";
  if (point.judge_cost_usd.sum) return `Judge ${formatCost(point.judge_cost_usd.sum)}`;
  return point.cost_usd.unknown + point.judge_cost_usd.unknown > 0 ? "Some calls have no price" : undefined;
}

function Trends({ suite, latest }: { suite: SuiteOverview; latest: TrendPoint }): ReactNode {
  const { pass_rate, latency_p50_ms, latency_p95_ms, cost_usd, judge_cost_usd } = latest;
  const cost = costOf(latest);
  const partial = cost !== null && cost_usd.unknown + judge_cost_usd.unknown > 0;
  return (
    <div className="grid @3xl:grid-cols-[minmax(0,1fr)_16rem] border-t">
      <div className="flex @xl:flex-row flex-col gap-x-6 gap-y-4 p-4">
        <div className="w-28 shrink-0">
          <Stat
            label="Pass rate"
            value={formatPercent(pass_rate?.value ?? null)}
            note={pass_rate && <Interval estimate={pass_rate} unit="rate" />}
          />
        </div>
        <TrendChart trend={suite.trend} baselineRun={suite.baseline_run_id} />
      </div>
      <div className="grid @3xl:grid-cols-1 grid-cols-2 @3xl:divide-y @max-3xl:divide-x @max-3xl:border-t @3xl:border-l *:flex *:items-center *:justify-between *:gap-3 *:px-4 *:py-3">
        <div>
          <Stat
            label="Median latency"
            value={formatDuration(latency_p50_ms)}
            note={latency_p95_ms !== null && `p95 ${formatDuration(latency_p95_ms)}`}
          />
          <Sparkline values={suite.trend.map((point) => point.latency_p50_ms)} />
        </div>
        <div>
          <Stat label="Cost of a run" value={`${partial ? "≥ " : ""}${formatCost(cost)}`} note={costNote(latest)} />
          <Sparkline values={suite.trend.map(costOf)} />
        </div>
      </div>
    </div>
  );
}
