import type { ReactNode } from "react";
import type { EvaluatorFigures } from "../../../../src/core/contracts/figures.ts";
import type { EvaluatorTally, Run } from "../../../../src/core/contracts/run.ts";
import type { ScoreStatus } from "../../../../src/core/contracts/score.ts";
import { OWN_CHECKS, ownChecksPassed } from "../../../../src/core/reports/own-checks.ts";
import { formatCount } from "../../../../src/core/text.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { ChangeText } from "../../../components/results/change.tsx";
import { cx } from "../../../components/ui/class-names.ts";
import { Interval } from "../../../components/ui/stat.tsx";
import { formatPercent, formatScore } from "../../../text/numbers.ts";
import { NO_FILTER } from "./result-filter.ts";

/** One line that scrolls sideways, so that the table keeps its place however many there are. */
export function EvaluatorCards({ run }: { run: Run }): ReactNode {
  if (run.evaluators.length === 0 && !run.checks) return null;
  return (
    <ul
      aria-label="Evaluators"
      className="relative grid shrink-0 auto-cols-[minmax(15rem,24rem)] grid-flow-col gap-3 overflow-x-auto"
    >
      {run.evaluators.map((tally) => (
        <EvaluatorCard
          key={tally.id}
          tally={tally}
          total={run.counts.total}
          figures={run.figures?.evaluators.find(({ id }) => id === tally.id)}
        />
      ))}
      {run.checks && <OwnChecksCard {...run.checks} />}
    </ul>
  );
}

interface CardProps {
  tally: EvaluatorTally;
  total: number;
  figures: EvaluatorFigures | undefined;
}

function EvaluatorCard({ tally, total, figures }: CardProps): ReactNode {
  const [url, setUrl] = useUrlState();
  const chosen = url.evaluator === tally.id ? url.score : undefined;
  const faults: [ScoreStatus, number][] = [
    ["errored", tally.errored],
    ["skipped", tally.skipped],
  ];
  const counts = [["failed", tally.scored - tally.passed], ...faults.filter(([, count]) => count > 0)] as const;
  return (
    <li className={cx("flex flex-col rounded-lg border px-4 pt-3 pb-2", chosen && "border-accent")}>
      <h3 title={tally.name} className="truncate font-medium">
        {tally.name}
      </h3>
      <div className="flex items-end justify-between gap-3">
        <div className="shrink-0 whitespace-nowrap">
          <p className="flex items-baseline gap-2">
            <span className="font-semibold text-xl tabular-nums tracking-tight">
              {formatScore(figures?.mean?.value ?? tally.mean)}
            </span>
            {figures?.change && <ChangeText change={figures.change} unit="value" />}
          </p>
          <p className="text-faint text-xs tabular-nums">
            {figures?.mean ? (
              <Interval estimate={figures.mean} unit="value" />
            ) : (
              `Passes at ${formatScore(tally.threshold)}`
            )}
          </p>
        </div>
        {figures && figures.scored > 0 && <Histogram bins={figures.histogram} threshold={tally.threshold} />}
      </div>
      <div className="mt-1.5 flex flex-wrap items-center gap-x-0.5 text-muted text-xs tabular-nums">
        <span className="mr-auto">
          {formatCount(tally.scored)} of {formatCount(total)} scored
        </span>
        {counts.map(([status, count]) => (
          <button
            key={status}
            type="button"
            aria-pressed={chosen === status}
            onClick={() => setUrl({ ...NO_FILTER, ...(chosen !== status && { evaluator: tally.id, score: status }) })}
            className={cx(
              "h-6 rounded-sm px-1.5 last:-mr-1.5 hover:bg-hover aria-pressed:bg-accent-soft aria-pressed:text-accent-ink",
              status === "errored" && "text-warn",
            )}
          >
            {formatCount(count)} {status}
          </button>
        ))}
      </div>
    </li>
  );
}

function OwnChecksCard({ scored, passed, errored }: NonNullable<Run["checks"]>): ReactNode {
  return (
    <li className="flex flex-col rounded-lg border px-4 pt-3 pb-2">
      <h3 className="truncate font-medium">{OWN_CHECKS}</h3>
      <p className="grow font-semibold text-xl tabular-nums tracking-tight">
        {formatPercent(scored > 0 ? passed / scored : null)}
      </p>
      <p className="mt-1.5 flex h-6 items-center justify-between text-muted text-xs tabular-nums">
        {ownChecksPassed({ passed, scored })}
        {errored > 0 && <span className="text-warn">{formatCount(errored)} errored</span>}
      </p>
    </li>
  );
}

function Histogram({ bins, threshold }: { bins: number[]; threshold: number }): ReactNode {
  const tallest = Math.max(...bins, 1);
  const bars = bins.map((count, index) => {
    const [from, to] = [index / bins.length, (index + 1) / bins.length];
    const fails = to <= threshold && to < 1;
    return { count, fails, text: `${from.toFixed(1)} to ${to.toFixed(1)}: ${formatCount(count)}` };
  });
  const described = bars.filter(({ count }) => count > 0).map(({ text }) => text);
  return (
    <div
      role="img"
      aria-label={`Values from ${described.join("; ")}`}
      className="flex h-9 w-24 min-w-14 items-end gap-0.5"
    >
      {bars.map(({ count, fails, text }) => (
        <div
          key={text}
          title={text}
          style={{ height: `${(100 * count) / tallest}%` }}
          className={cx(
            "min-h-0.75 grow rounded-t-[2px]",
            count === 0 ? "min-h-px bg-line-strong" : fails ? "bg-fail-mark" : "bg-accent/70",
          )}
        />
      ))}
    </div>
  );
}
