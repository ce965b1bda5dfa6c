import type { ReactNode } from "react";
import type { Comparison } from "../../../src/core/contracts/comparison.ts";
import type { Change } from "../../../src/core/contracts/figures.ts";
import { useUrlState } from "../../app/url-state.ts";
import { ChangeText, toneOfChange } from "../../components/results/change.tsx";
import { Chip } from "../../components/ui/chip.tsx";
import { cx } from "../../components/ui/class-names.ts";
import { Card } from "../../components/ui/page.tsx";
import { Tabs } from "../../components/ui/tabs.tsx";
import { formatFigure, type Unit } from "../../text/figures.ts";

interface Line {
  id: string;
  name: ReactNode;
  change: Change | null;
}

/** Each evaluator's change, or each tag's, as a dot with a whisker. */
export function Changes({ comparison }: { comparison: Comparison }): ReactNode {
  const [url, setUrl] = useUrlState();
  const evaluators = comparison.evaluators.map(({ id, name, redefined, change }) => ({
    id,
    change,
    name: (
      <>
        {name} {redefined && <Chip tone="warn">Redefined</Chip>}
      </>
    ),
  }));
  const tags = comparison.tags
    .toSorted((a, b) => a.pass_rate.delta - b.pass_rate.delta)
    .map(({ tag, pass_rate }) => ({
      id: tag,
      change: pass_rate,
      name: (
        <button
          type="button"
          aria-pressed={url.tag === tag}
          onClick={() => setUrl({ tag: url.tag === tag ? undefined : tag })}
          className="h-6 max-w-full truncate -outline-offset-2 hover:underline aria-pressed:font-medium aria-pressed:text-accent-ink"
        >
          {tag}
        </button>
      ),
    }));
  const tabs = [
    { value: "evaluator", label: "By evaluator" },
    ...(tags.length > 0 ? [{ value: "tag", label: "By tag" }] : []),
  ];
  const byTag = url.by === "tag" && tags.length > 0;
  return (
    <Card className="p-0">
      <Tabs
        label="Changes"
        tabs={tabs}
        value={byTag ? "tag" : "evaluator"}
        onValue={(by) => setUrl({ by })}
        className="h-full"
        barClassName="px-4"
        panelClassName="relative @4xl:min-h-28 @4xl:grow @4xl:basis-0 @max-4xl:max-h-38 overflow-y-auto px-4 py-2"
      >
        {byTag ? <Whiskers lines={tags} unit="rate" /> : <Whiskers lines={evaluators} unit="value" />}
      </Tabs>
    </Card>
  );
}

const MARKS: Record<string, string> = { pass: "text-pass-mark", fail: "text-fail-mark", neutral: "text-faint" };
/** Keeps a tiny change from filling the whole width. */
const LEAST_REACH = 0.1;

function Whiskers({ lines, unit }: { lines: Line[]; unit: Unit }): ReactNode {
  if (lines.length === 0) return <p className="py-2 text-muted">The two runs have no evaluator in common.</p>;
  const reach = Math.max(LEAST_REACH, ...lines.flatMap(({ change }) => (change ? [-change.low, change.high] : [])));
  const place = (delta: number): number => 50 + (48 * delta) / reach;
  return (
    <ul>
      {lines.map(({ id, name, change }) => (
        <li key={id} className="grid h-8 grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)_auto] items-center gap-3">
          <span className="truncate">{name}</span>
          {change ? (
            <>
              <span
                className={cx(
                  "whitespace-nowrap text-right text-muted text-xs tabular-nums @max-xl:w-0 @max-xl:overflow-hidden",
                  unit === "rate" ? "@xl:w-24" : "@xl:w-20",
                )}
              >
                {formatFigure(change.base, unit)} → {formatFigure(change.candidate, unit)}
              </span>
              <span aria-hidden className={cx("relative h-full", MARKS[toneOfChange(change)])}>
                <span className="absolute inset-y-0 left-1/2 border-line-strong border-l" />
                <span
                  style={{ left: `${place(change.low)}%`, right: `${100 - place(change.high)}%` }}
                  className="absolute top-1/2 h-0.5 -translate-y-1/2 rounded-full bg-current opacity-60"
                />
                <span
                  style={{ left: `${place(change.delta)}%` }}
                  className="-translate-1/2 absolute top-1/2 size-2 rounded-full bg-current"
                />
              </span>
              <span className={cx("flex justify-end", unit === "rate" ? "w-24" : "w-14")}>
                <ChangeText change={change} unit={unit} />
              </span>
            </>
          ) : (
            <span className="col-span-3 text-faint">No case scored on both sides</span>
          )}
        </li>
      ))}
    </ul>
  );
}
