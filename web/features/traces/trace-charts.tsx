import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { TraceChart, TraceFigures, TraceFilter } from "../../../src/core/contracts/trace.ts";
import { counted, formatCount } from "../../../src/core/text.ts";
import { apiQuery } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { cx } from "../../components/ui/class-names.ts";
import { Card } from "../../components/ui/page.tsx";
import { Stat } from "../../components/ui/stat.tsx";
import { Loaded } from "../../components/ui/states.tsx";
import { formatDateTime } from "../../text/dates.ts";
import { formatCost, formatDuration, formatPercent } from "../../text/numbers.ts";

const REFRESH_MS = 15_000;

interface Series {
  label: string;
  /** The parts of a bar, from the bottom, with their colours. */
  parts(figures: TraceFigures): [size: number, colour: string][];
  value(figures: TraceFigures): string;
  note(figures: TraceFigures): string;
}

const shareOf = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);

const SERIES: Series[] = [
  {
    label: "Traces",
    parts: ({ traces }) => [[traces, "bg-accent"]],
    value: ({ traces }) => formatCount(traces),
    note: () => "",
  },
  {
    label: "Errors",
    parts: ({ errors }) => [[errors, "bg-warn-mark"]],
    value: ({ errors, traces }) => formatPercent(shareOf(errors, traces)),
    note: ({ errors }) => counted(errors, "trace"),
  },
  {
    label: "Median latency",
    parts: ({ p50_ms, p95_ms }) => [
      [p50_ms ?? 0, "bg-accent"],
      [(p95_ms ?? 0) - (p50_ms ?? 0), "bg-accent/25"],
    ],
    value: ({ p50_ms }) => formatDuration(p50_ms),
    note: ({ p95_ms }) => (p95_ms === null ? "" : `p95 ${formatDuration(p95_ms)}`),
  },
  {
    label: "Cost",
    parts: ({ cost_usd }) => [[cost_usd ?? 0, "bg-accent"]],
    value: ({ cost_usd }) => formatCost(cost_usd),
    note: ({ tokens, cost_usd }) => counted(tokens, "token") + (tokens > 0 && cost_usd === null ? ", no price" : ""),
  },
  {
    label: "Pass rate",
    parts: ({ passed, failed }) => [
      [shareOf(failed, passed + failed) ?? 0, "bg-fail-mark"],
      [shareOf(passed, passed + failed) ?? 0, "bg-pass-mark/50"],
    ],
    value: ({ passed, failed }) => formatPercent(shareOf(passed, passed + failed)),
    note: ({ passed, failed }) => `${formatCount(failed)} of ${formatCount(passed + failed)} failed`,
  },
];

export function TraceCharts({ filter }: { filter: TraceFilter }): ReactNode {
  const { params } = useProject();
  const chart = useQuery({
    ...apiQuery("/projects/{project}/trace-chart", { params, query: filter }),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  });
  return (
    <Loaded query={chart}>
      {(data) => (
        <div className="grid @3xl:grid-cols-5 @lg:grid-cols-3 grid-cols-2 gap-3">
          {SERIES.map((series) => (
            <Card key={series.label} className="p-3">
              <Stat label={series.label} value={series.value(data.total)} note={series.note(data.total)} />
              {/* On a phone the bars would push the traces off the screen. */}
              <div className="@max-lg:hidden">
                <Bars series={series} points={data.points} />
              </div>
            </Card>
          ))}
        </div>
      )}
    </Loaded>
  );
}

function Bars({ series, points }: { series: Series; points: TraceChart["points"] }): ReactNode {
  const highest = Math.max(...points.map((point) => series.parts(point).reduce((sum, [size]) => sum + size, 0)));
  return (
    <div role="img" aria-label={`${series.label} over time`} className="mt-2 flex h-12 border-b">
      {points.map((point) => (
        <div
          key={point.at}
          title={[formatDateTime(point.at), series.value(point), series.note(point)].filter(Boolean).join(" · ")}
          className="flex min-w-0 flex-1 flex-col-reverse pr-px hover:bg-hover"
        >
          {series
            .parts(point)
            .map(
              ([size, colour]) =>
                size > 0 && (
                  <span
                    key={colour}
                    className={cx("min-h-px", colour)}
                    style={{ height: `${(100 * size) / highest}%` }}
                  />
                ),
            )}
        </div>
      ))}
    </div>
  );
}
