import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";
import type { CatalogEntry } from "../../../../src/core/contracts/evaluator.ts";
import { NeedChips } from "../needs.tsx";
import { metricOf } from "./draft.ts";

const CUSTOM_TYPES = [
  { type: "regex", summary: "A pattern reads the answer." },
  { type: "custom", summary: "A judge rates it by your prompt." },
  { type: "hybrid", summary: "A pattern reads the judge's reply." },
] as const;

/** A choice of the three custom types, or what a built-in metric does. */
export function TypeField({
  metric,
  metrics,
  onMetric,
}: {
  metric: CatalogEntry;
  metrics: CatalogEntry[];
  onMetric(next: CatalogEntry): void;
}): ReactNode {
  return (
    <div className="flex flex-col gap-1.5">
      <p className="font-medium">Type</p>
      {metric.category === "custom" ? (
        <RadioGroup.Root
          aria-label="Type"
          value={metric.type}
          onValueChange={(type) => onMetric(metricOf(metrics, { type: type as CatalogEntry["type"] }))}
          className="relative grid @xl:grid-cols-3 gap-2"
        >
          {CUSTOM_TYPES.map(({ type, summary }) => (
            <RadioGroup.Item
              key={type}
              value={type}
              className="flex flex-col gap-0.5 rounded-lg border border-line-strong px-3 py-2 text-left shadow-control transition-colors enabled:hover:bg-subtle disabled:cursor-not-allowed aria-checked:border-accent aria-checked:bg-accent-soft!"
            >
              <span className="font-medium">{metricOf(metrics, { type }).name}</span>{" "}
              <span className="text-muted text-xs">{summary}</span>
            </RadioGroup.Item>
          ))}
        </RadioGroup.Root>
      ) : (
        <div className="flex flex-col gap-1 rounded-lg border bg-subtle px-3 py-2.5">
          <p className="flex flex-wrap items-baseline justify-between gap-x-3">
            <span className="font-medium">{metric.name}</span>
            <span className="font-mono text-faint text-xs">{metric.type}</span>
          </p>
          <p className="mb-1 text-muted">{metric.description}</p>
          <NeedChips needs={metric.needs} judge={metric.judge} />
        </div>
      )}
    </div>
  );
}
