import type { ReactNode } from "react";
import type { TokenUsage } from "../../../src/core/contracts/answer.ts";
import type { Span } from "../../../src/core/contracts/trace.ts";
import type { Json } from "../../../src/core/json.ts";
import { formatCount } from "../../../src/core/text.ts";
import { formatCost, formatDuration } from "../../text/numbers.ts";
import { Part } from "../overlays/drawer.tsx";
import { Transcript } from "../results/transcript.tsx";
import { Disclosure, Facts, JsonBlock, TextBlock } from "../ui/blocks.tsx";
import { keyed } from "../ui/keyed.ts";
import { Notice } from "../ui/notice.tsx";

export function describeTokens(usage: TokenUsage | null): string | null {
  if (!usage) return null;
  const { input_tokens: input, output_tokens: output, total_tokens: total } = usage;
  const split = input === null || output === null ? "" : ` (${formatCount(input)} in, ${formatCount(output)} out)`;
  return formatCount(total) + split;
}

export function SpanDetails({ span }: { span: Span }): ReactNode {
  const messages = [...span.input_messages, ...span.output_messages];
  const recorded = { Attributes: span.attributes, Events: span.events, Resource: span.resource };
  return (
    <section aria-label="Span" className="flex min-w-0 flex-col gap-4">
      <h3 className="wrap-anywhere font-semibold text-base">{span.name}</h3>
      {span.error !== null && <Notice tone="warn">{span.error}</Notice>}
      <Facts
        facts={[
          ["Time", `${formatDuration(span.latency_ms)}, from ${formatDuration(span.offset_ms)}`],
          ["Model", span.model],
          ["Tokens", describeTokens(span.token_usage)],
          ["Cost", span.cost_usd === null ? null : formatCost(span.cost_usd)],
        ]}
      />
      {span.input_messages.length === 0 && <Value title="Input" value={span.input} />}
      {messages.length > 0 && <Transcript messages={messages} />}
      {span.passages && <PassageList passages={span.passages} />}
      {span.output_messages.length === 0 && !span.passages && <Value title="Output" value={span.output} />}
      {Object.entries(recorded)
        .filter(([, value]) => Object.keys(value).length > 0)
        .map(([title, value]) => (
          <Disclosure key={title} summary={title}>
            <JsonBlock label={title} value={value} />
          </Disclosure>
        ))}
    </section>
  );
}

export function Value({ title, value }: { title: string; value: Json }): ReactNode {
  if (value === null) return null;
  return (
    <Part title={title}>
      {typeof value === "string" ? <TextBlock label={title} text={value} /> : <JsonBlock label={title} value={value} />}
    </Part>
  );
}

export function PassageList({ passages }: { passages: string[] }): ReactNode {
  return (
    <Part title="Passages">
      {passages.length === 0 && <p className="text-muted">Nothing was found.</p>}
      {keyed(passages).map(([position, text]) => (
        <TextBlock key={position} label={`Passage ${position + 1}`} text={text} />
      ))}
    </Part>
  );
}
