import {
  Bot,
  Box,
  Link2,
  type LucideIcon,
  Search,
  ShieldCheck,
  Sparkles,
  TriangleAlert,
  Waypoints,
  Wrench,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Span, SpanType, Trace } from "../../../src/core/contracts/trace.ts";
import { formatCount } from "../../../src/core/text.ts";
import { formatDuration } from "../../text/numbers.ts";
import { Button } from "../ui/button.tsx";
import { cx } from "../ui/class-names.ts";
import { SpanDetails } from "./span-details.tsx";

const ICONS: Record<SpanType, LucideIcon> = {
  llm: Sparkles,
  tool: Wrench,
  retriever: Search,
  embedding: Waypoints,
  guardrail: ShieldCheck,
  agent: Bot,
  chain: Link2,
  other: Box,
};
const SHOWN_AT_FIRST = 300;
const DEEPEST_INDENT = 10;

/** A trace's spans against time, with the chosen one in full below them. */
export function Waterfall({ trace: { spans, latency_ms } }: { trace: Trace }): ReactNode {
  const [picked, setPicked] = useState<string>();
  const [isWhole, setWhole] = useState(false);
  const chosen =
    spans.find(({ id }) => id === picked) ??
    spans.findLast(({ error }) => error !== null) ??
    spans.findLast(({ type }) => type === "llm") ??
    spans[0];
  const shown = isWhole ? spans : spans.slice(0, SHOWN_AT_FIRST);
  return (
    <>
      <ol aria-label="Spans" className="relative max-h-80 overflow-y-auto rounded-lg border py-1">
        {shown.map((span) => (
          <li key={span.id}>
            <SpanBar span={span} total={latency_ms} isChosen={span === chosen} onChoose={() => setPicked(span.id)} />
          </li>
        ))}
        {shown.length < spans.length && (
          <li className="flex justify-center">
            <Button variant="ghost" size="sm" onClick={() => setWhole(true)}>
              Show all {formatCount(spans.length)} spans
            </Button>
          </li>
        )}
      </ol>
      {chosen && <SpanDetails key={chosen.id} span={chosen} />}
    </>
  );
}

function SpanBar(props: { span: Span; total: number; isChosen: boolean; onChoose(): void }): ReactNode {
  const { span, total, isChosen, onChoose } = props;
  const Icon = span.error === null ? ICONS[span.type] : TriangleAlert;
  const share = (ms: number): string => `${total > 0 ? (100 * ms) / total : 0}%`;
  const colour = span.error !== null ? "bg-warn-mark" : span.type === "llm" ? "bg-accent" : "bg-line-strong";
  return (
    <button
      type="button"
      aria-pressed={isChosen}
      onClick={onChoose}
      className={cx(
        "grid h-8 w-full grid-cols-[minmax(0,5fr)_minmax(0,4fr)_3.5rem] items-center gap-3 px-3 text-left -outline-offset-2",
        isChosen ? "bg-accent-soft" : "hover:bg-subtle",
      )}
    >
      <span
        className="flex min-w-0 items-center gap-1.5"
        style={{ paddingLeft: 12 * Math.min(span.depth, DEEPEST_INDENT) }}
      >
        <Icon className={cx("size-3.5", span.error === null ? "text-muted" : "text-warn")} />
        <span className="truncate">{span.name || "Unnamed"}</span>
        {span.error !== null && <span className="sr-only">failed</span>}
      </span>
      <span className="relative h-2">
        <span
          className={cx("absolute inset-y-0 min-w-0.5 rounded-sm", colour)}
          style={{ left: share(span.offset_ms), width: share(span.latency_ms) }}
        />
      </span>
      <span className="whitespace-nowrap text-right text-muted text-xs tabular-nums">
        {formatDuration(span.latency_ms)}
      </span>
    </button>
  );
}
