import type { ReactNode } from "react";
import { asText, isJsonObject, type Json } from "../../../src/core/json.ts";
import { Disclosure, JsonBlock, TextBlock } from "../ui/blocks.tsx";
import { keyed } from "../ui/keyed.ts";

const LIST_KEYS = ["steps", "spans", "events"];
const NAME_KEYS = ["name", "tool", "step", "title", "action", "type"];
const OPEN_AT_FIRST = 10;

function stepsOf(trace: Json): Json[] | undefined {
  const candidates = isJsonObject(trace) ? LIST_KEYS.map((key) => trace[key]) : [trace];
  return candidates.find((candidate) => Array.isArray(candidate));
}

function nameOf(step: Json): string | undefined {
  if (!isJsonObject(step)) return undefined;
  return NAME_KEYS.map((key) => step[key]).find((value) => typeof value === "string");
}

function Value({ label, value }: { label: string; value: Json }): ReactNode {
  return typeof value === "object" ? (
    <JsonBlock {...{ label, value }} />
  ) : (
    <TextBlock label={label} text={asText(value)} />
  );
}

/** Traces have no standard. A list shows step by step, and any other shape as it is. */
export function Trace({ trace }: { trace: Json }): ReactNode {
  const steps = stepsOf(trace);
  if (!steps) return <Value label="Trace" value={trace} />;
  return (
    <>
      <ol aria-label="Trace">
        {keyed(steps).map(([position, step]) => (
          <li key={position} className="relative ml-3 border-l pb-4 pl-5 last:border-transparent last:pb-0">
            <span className="absolute -left-3 grid size-6 place-items-center rounded-full border bg-surface text-muted text-xs tabular-nums">
              {position + 1}
            </span>
            <Disclosure
              defaultOpen={position < OPEN_AT_FIRST}
              summary={<span className="truncate text-ink">{nameOf(step) ?? "Step"}</span>}
            >
              <Value label={`Step ${position + 1}`} value={step} />
            </Disclosure>
          </li>
        ))}
      </ol>
      {steps !== trace && (
        <Disclosure summary="The whole trace">
          <Value label="Trace" value={trace} />
        </Disclosure>
      )}
    </>
  );
}
