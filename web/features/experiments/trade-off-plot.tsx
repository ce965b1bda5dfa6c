import type { ReactNode } from "react";
import type { Experiment, VariantResult } from "../../../src/core/contracts/experiment.ts";
import { oneOf, useUrlState } from "../../app/url-state.ts";
import { Segmented } from "../../components/forms/segmented.tsx";
import { cx } from "../../components/ui/class-names.ts";
import { Card } from "../../components/ui/page.tsx";
import { formatCost, formatDuration, formatPercent } from "../../text/numbers.ts";

const AXES = {
  cost: { label: "Cost", of: ({ cost_usd }: VariantResult) => cost_usd?.sum ?? null, format: formatCost },
  latency: { label: "Latency", of: ({ latency_p50_ms }: VariantResult) => latency_p50_ms, format: formatDuration },
};
const AXIS_NAMES = Object.keys(AXES) as (keyof typeof AXES)[];
/** Leaves the last dot's name room. */
const WIDTH_USED = 0.75;

/** Pass rate, with its interval, against cost or latency. Higher and further left is better. */
export function TradeOffPlot({ experiment: { variants, best } }: { experiment: Experiment }): ReactNode {
  const [url, setUrl] = useUrlState();
  const chosen = oneOf(url.against, AXIS_NAMES) ?? (variants.some(AXES.cost.of) ? "cost" : "latency");
  const axis = AXES[chosen];
  const points = variants.flatMap((variant) => {
    const [x, rate] = [axis.of(variant), variant.pass_rate];
    return x !== null && rate ? [{ name: variant.name, x, rate }] : [];
  });
  const widest = Math.max(...points.map(({ x }) => x)) / WIDTH_USED || 1;
  const floor = Math.min(0.8, Math.floor(Math.min(...points.map(({ rate }) => rate.low)) * 5) / 5);
  const top = (rate: number): number => (100 * (1 - rate)) / (1 - floor);
  const described = points.map(({ name, x, rate }) => `${name}: ${formatPercent(rate.value)} at ${axis.format(x)}`);

  return (
    <Card className="flex flex-col gap-2">
      <div className="flex items-center justify-between gap-3">
        <h3 className="font-medium">Pass rate against</h3>
        <Segmented
          label="Against"
          options={AXIS_NAMES.map((value) => ({ value, label: AXES[value].label }))}
          value={chosen}
          onValue={(against) => setUrl({ against })}
        />
      </div>
      {points.length === 0 ? (
        <p className="py-14 text-center text-muted">
          No variant has both. A cost needs the reply's model and tokens, and a price in Settings.
        </p>
      ) : (
        <div
          role="img"
          aria-label={described.join("; ")}
          className="relative mt-3 mr-2 mb-5 ml-10 h-36 text-faint text-xs tabular-nums"
        >
          {[1, (1 + floor) / 2, floor].map((rate) => (
            <div key={rate} style={{ top: `${top(rate)}%` }} className="absolute inset-x-0 border-t">
              <span className="absolute -top-2 right-full mr-2">{formatPercent(rate)}</span>
            </div>
          ))}
          {[0, WIDTH_USED / 2, WIDTH_USED].map((share) => (
            <span key={share} style={{ left: `${100 * share}%` }} className="absolute top-full mt-1.5 -translate-x-1/2">
              {axis.format(share * widest)}
            </span>
          ))}
          {points.map(({ name, x, rate }, index) => (
            <div
              key={name}
              title={described[index]}
              style={{ left: `${(100 * x) / widest}%` }}
              className="absolute inset-y-0"
            >
              <span
                style={{ top: `${top(rate.high)}%`, bottom: `${100 - top(rate.low)}%` }}
                className="absolute w-1 -translate-x-1/2 rounded-full bg-accent/20"
              />
              <span
                style={{ top: `${top(rate.value)}%` }}
                className="absolute -ml-1.25 flex -translate-y-1/2 items-center gap-1.5 whitespace-nowrap text-ink"
              >
                <span
                  className={cx(
                    "size-2.5 rounded-full border-2 border-accent",
                    best.includes(name) ? "bg-accent" : "bg-surface",
                  )}
                />
                <span className="max-w-28 truncate rounded-sm bg-surface/80">{name}</span>
              </span>
            </div>
          ))}
        </div>
      )}
    </Card>
  );
}
