import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { TrendPoint } from "../../../src/core/contracts/comparison.ts";
import { useProject } from "../../app/project.ts";
import { Tooltip } from "../../components/overlays/tooltip.tsx";
import { STATUSES } from "../../components/results/status.tsx";
import { cx } from "../../components/ui/class-names.ts";
import { formatRelative } from "../../text/dates.ts";
import { formatInterval } from "../../text/figures.ts";
import { formatPercent } from "../../text/numbers.ts";

/** Shapes differ as well as colours. */
const DOTS: Record<TrendPoint["outcome"], string> = {
  pass: "size-2 rounded-full bg-accent",
  fail: "size-2.5 rotate-45 rounded-[1px] bg-fail-mark",
  inconclusive: "size-2.5 rounded-full border-2 border-warn-mark bg-surface",
  invalid: "size-2.5 rounded-full border-2 border-warn-mark bg-surface",
};
const MOST_LABELS = 8;

/**
 * The plot is 100 by 100 and stretches; dots and text are HTML, so that they keep their shape. No chart library is
 * used, as this is one line whose dots are ordinary links, within the page's budget of script.
 */
export function TrendChart({ trend, baselineRun }: { trend: TrendPoint[]; baselineRun: string | null }): ReactNode {
  const { params } = useProject();
  const rated = trend.flatMap(({ pass_rate, ...run }) => (pass_rate ? [{ ...run, rate: pass_rate }] : []));
  const floor = Math.min(0.8, Math.floor(Math.min(...rated.map(({ rate }) => rate.low)) * 5) / 5);
  const yOf = (rate: number): number => (100 * (1 - rate)) / (1 - floor);
  const slot = 100 / rated.length;
  const points = rated.map((run, index) => ({ ...run, x: (index + 0.5) * slot }));
  const line = (edge: "low" | "value" | "high"): string[] => points.map(({ x, rate }) => `${x},${yOf(rate[edge])}`);
  const baseline = points.find(({ run_id }) => run_id === baselineRun);
  const labelEvery = Math.ceil(points.length / MOST_LABELS);

  return (
    <div className="relative mt-4 mb-5 ml-10 h-36 min-w-0 grow text-faint text-xs tabular-nums">
      {[1, (1 + floor) / 2, floor].map((rate) => (
        <div key={rate} style={{ top: `${yOf(rate)}%` }} className="absolute inset-x-0 border-t">
          <span className="absolute -top-2 right-full mr-2">{formatPercent(rate)}</span>
        </div>
      ))}
      <svg
        aria-hidden="true"
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        className="absolute size-full overflow-visible *:[vector-effect:non-scaling-stroke]"
      >
        <polygon
          points={[...line("high"), ...line("low").toReversed()].join(" ")}
          className={cx("fill-accent/12", points.length === 1 && "stroke-8 stroke-accent/20")}
        />
        {baseline && <path d={`M0,${yOf(baseline.rate.value)}H100`} strokeDasharray="3 4" className="stroke-faint" />}
        <polyline
          points={line("value").join(" ")}
          strokeLinejoin="round"
          className="fill-none stroke-[1.5] stroke-accent"
        />
      </svg>
      {points.map(({ run_id, number, outcome, created_at, rate, x }, index) => {
        const text = `Run #${number}, ${formatRelative(created_at)}: ${STATUSES[outcome].word}. ${formatPercent(rate.value)} passed (${formatInterval(rate, "rate")}).`;
        const isBaseline = run_id === baselineRun;
        return (
          <Tooltip key={run_id} content={text}>
            <Link
              to="/projects/$project/runs/$run"
              params={{ ...params, run: run_id }}
              aria-label={text}
              tabIndex={-1}
              style={{ left: `${x - slot / 2}%`, width: `${slot}%` }}
              className="absolute inset-y-0 flex justify-center rounded-sm hover:bg-accent/6"
            >
              <span
                style={{ top: `${yOf(rate.value)}%` }}
                className={cx("absolute -translate-y-1/2 ring-2 ring-surface", DOTS[outcome])}
              />
              {(points.length - 1 - index) % labelEvery === 0 && (
                <span className={cx("absolute top-full mt-1.5", isBaseline && "font-medium text-accent-ink")}>
                  #{number}
                </span>
              )}
            </Link>
          </Tooltip>
        );
      })}
      {baseline && (
        <p className="pointer-events-none absolute right-0 bottom-full mb-1 flex items-center gap-1.5 before:w-4 before:border-faint before:border-t before:border-dashed">
          Baseline #{baseline.number}
        </p>
      )}
    </div>
  );
}

/** From zero, so that a small wobble looks small. */
export function Sparkline({ values }: { values: (number | null)[] }): ReactNode {
  const known = values.filter((value) => value !== null);
  const highest = Math.max(...known);
  if (known.length < 2 || highest === 0) return null;
  const points = known
    .map((value, index) => `${(100 * index) / (known.length - 1)},${100 - (100 * value) / highest}`)
    .join(" ");
  return (
    <svg
      aria-hidden="true"
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      className="@max-xl:hidden h-8 w-24 shrink-0 overflow-visible"
    >
      <polygon points={`0,100 ${points} 100,100`} className="fill-hover" />
      <polyline
        points={points}
        vectorEffect="non-scaling-stroke"
        strokeLinejoin="round"
        className="fill-none stroke-[1.5] stroke-faint"
      />
    </svg>
  );
}
