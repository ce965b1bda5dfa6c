import { WifiOff } from "lucide-react";
import type { ReactNode } from "react";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { askingWords } from "../../../../src/core/reports/summary.ts";
import { counted, formatCount } from "../../../../src/core/text.ts";
import { ChangeText } from "../../../components/results/change.tsx";
import { STATUSES } from "../../../components/results/status.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { Chip, TONE_GROUND, TONE_TEXT } from "../../../components/ui/chip.tsx";
import { cx } from "../../../components/ui/class-names.ts";
import { Card } from "../../../components/ui/page.tsx";
import { Interval, Stat } from "../../../components/ui/stat.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { formatTotalCost } from "../../../text/figures.ts";
import { formatDuration, formatPercent } from "../../../text/numbers.ts";
import { CountsBar, LabelChips } from "../run-parts.tsx";
import { headlineOf } from "../run-state.ts";
import { Coverage } from "./coverage.tsx";
import { NextStep } from "./next-step.tsx";

function progressOf({ progress, status }: Run): string {
  const { done, total, remaining_ms } = progress;
  const share = `${formatCount(done)} of ${counted(total, "result")}`;
  if (status === "cancelled") return `Stopped after ${share}. Resume it to finish the rest.`;
  if (status === "paused") return `${share} so far.`;
  const asking = askingWords(progress);
  if (asking) return `${asking}.`;
  return remaining_ms === null
    ? share
    : `${share} · about ${formatDuration(Math.max(1, Math.round(remaining_ms / 1000)) * 1000)} left`;
}

function sentencesOf(run: Run): string[] {
  if (run.status === "completed" && run.verdict) return run.verdict.reasons;
  const reason = run.status === "paused" ? run.pause_reason : run.waiting;
  return reason ? [reason.message, progressOf(run)] : [progressOf(run)];
}

interface RunSummaryProps {
  run: Run;
  dropped: boolean;
  /** Beside an open drawer the figures and the next step give way, so that the table stays in view. */
  brief: boolean;
}

/** The verdict and its reason first, then how much of the run it rests on. */
export function RunSummary({ run, dropped, brief }: RunSummaryProps): ReactNode {
  const headline = headlineOf(run);
  const { word, tone, icon: Icon } = STATUSES[headline];
  const [lead, second, ...others] = sentencesOf(run);
  const warnings = [...new Set([...(run.verdict?.warnings ?? []), ...run.warnings])];
  return (
    <Card role="region" aria-label="Verdict" className="shrink-0 p-0">
      <div className="flex @4xl:flex-row flex-col justify-between gap-x-10 gap-y-4 p-4">
        <div className="flex min-w-0 grow gap-3">
          <div
            className={cx("grid size-8 shrink-0 place-items-center rounded-full", TONE_GROUND[tone], TONE_TEXT[tone])}
          >
            <Icon className={cx("stroke-[2.5]", headline === "running" && "animate-spin")} />
          </div>
          <div className="wrap-anywhere flex min-w-0 grow flex-col items-start gap-1">
            <div className="flex min-h-8 flex-wrap items-center gap-x-2.5 gap-y-1">
              <h2 aria-live="polite" className={cx("font-semibold text-xl tracking-tight", TONE_TEXT[tone])}>
                {word}
              </h2>
              <span className="text-muted">
                <Time at={run.created_at} /> by {run.started_by.name}
              </span>
              <LabelChips labels={run.labels} />
              {dropped && (
                <Chip tone="warn" icon={WifiOff}>
                  Reconnecting
                </Chip>
              )}
            </div>
            <p className={cx("text-base", run.status !== "completed" && "tabular-nums")}>{lead}</p>
            {second && <p className="text-muted">{second}</p>}
            {run.status === "completed" && !brief && run.verdict?.checks && (
              <p className="text-muted">{run.verdict.checks.summary}</p>
            )}
            <div className="flex flex-wrap gap-x-4 gap-y-1 empty:hidden *:open:basis-full">
              <Folded summary={counted(others.length, "more reason")} sentences={others} />
              <Folded
                summary={<span className="text-warn">{counted(warnings.length, "warning")}</span>}
                sentences={warnings}
              />
            </div>
          </div>
        </div>
        {!brief && <Headlines run={run} />}
      </div>
      <div className="flex min-h-11 flex-wrap items-center gap-x-3 gap-y-1.5 border-t px-4 py-1.5 @max-4xl:pb-2.5">
        <CountsBar counts={run.counts} className="@4xl:w-32 @max-4xl:mt-2 w-full shrink-0" />
        <Coverage run={run} />
        {!brief && <NextStep run={run} />}
      </div>
    </Card>
  );
}

function Folded({ summary, sentences }: { summary: ReactNode; sentences: string[] }): ReactNode {
  if (sentences.length === 0) return null;
  return (
    <Disclosure summary={summary}>
      <ul className="flex list-disc flex-col gap-1 pl-5 text-muted">
        {sentences.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    </Disclosure>
  );
}

function Headlines({ run: { figures, counts } }: { run: Run }): ReactNode {
  const scored = counts.passed + counts.failed;
  const rate = figures ? (figures.pass_rate?.value ?? null) : scored > 0 ? counts.passed / scored : null;
  const latency = figures?.latency_ms;
  const judgeCost = figures?.judge_cost_usd.sum ? `Judge ${formatTotalCost(figures.judge_cost_usd)}` : undefined;
  const tokens = figures?.tokens.sum ? counted(figures.tokens.sum, "token") : undefined;
  return (
    <div className="flex shrink-0 flex-wrap gap-x-8 gap-y-2 @xl:@max-4xl:pl-11">
      <Stat
        label="Pass rate"
        value={formatPercent(rate)}
        aside={figures?.change && <ChangeText change={figures.change} unit="rate" />}
        note={figures ? figures.pass_rate && <Interval estimate={figures.pass_rate} unit="rate" /> : "So far"}
      />
      {latency && (
        <Stat
          label="Median latency"
          value={formatDuration(latency.p50.value)}
          note={`p95 ${formatDuration(latency.p95.value)}`}
        />
      )}
      {figures && (figures.cost_usd.sum !== null || judgeCost) && (
        <Stat label="Cost" value={formatTotalCost(figures.cost_usd)} note={judgeCost ?? tokens} />
      )}
    </div>
  );
}
