import type { Message } from "../contracts/answer.ts";
import type { ToolCall } from "../contracts/case.ts";
import type { Span, Trace } from "../contracts/trace.ts";
import { readSpan } from "./conventions/index.ts";
import { lastSaid } from "./conventions/values.ts";
import type { RawSpan } from "./span.ts";
import { addToSummary, elapsed, offerOf, type TraceSummary, totalsOf } from "./summary.ts";
import { sourceOf } from "./trace-id.ts";
import { inTreeOrder } from "./tree.ts";

/** A whole trace from its spans, of which there is at least one. */
export function assembleTrace(id: string, stored: RawSpan[], monitors: Trace["monitors"] = []): Trace {
  const placed = inTreeOrder(stored).map((place) => ({ ...place, reading: readSpan(place.span) }));
  const summary: TraceSummary = { spans: [], sources: {} };
  const offers = placed.map(({ span, reading }) => offerOf(span, reading));
  const fields = addToSummary(summary, offers);
  const { start, hasRoot: _, ...totals } = totalsOf(summary);
  const spans = placed.map(({ span, depth, reading }): Span => {
    const { id, parent, name, error, attributes, resource } = span;
    const events = span.events.map(({ time, ...event }) => ({ ...event, offset_ms: elapsed(start, time) }));
    const timing = { offset_ms: elapsed(start, span.start), latency_ms: elapsed(span.start, span.end) };
    return { id, parent_id: parent, name, depth, ...timing, error, ...reading, attributes, events, resource };
  });
  const [input, actual_output] = [fields.input ?? null, fields.actual_output || null];
  const tool_calls = toolCallsOf(spans);
  const answering = spans.findLast((span) => span.input_messages.some(({ role }) => role === "system"));
  return {
    id,
    name: fields.name ?? "",
    source: sourceOf(id),
    started_at: new Date(start).toISOString(),
    error: fields.error ?? null,
    input,
    actual_output,
    model: fields.model ?? null,
    session_id: fields.session_id ?? null,
    user_id: fields.user_id ?? null,
    service: fields.service ?? null,
    environment: fields.environment ?? null,
    ...totals,
    monitors,
    system_prompt: answering?.input_messages.find(({ role }) => role === "system")?.content ?? null,
    transcript: transcriptOf(spans, input, actual_output),
    retrieval_context: [...new Set(spans.flatMap(({ passages }) => passages ?? []))],
    tools_called: tool_calls.map(({ name }) => name),
    tool_calls,
    spans,
  };
}

/** The tools that ran, and those that a model asked for and that have no span of their own, in order of time. */
function toolCallsOf(spans: Span[]): ToolCall[] {
  const byId = new Map(spans.map((span) => [span.id, span]));
  const parentOf = (span: Span): Span | undefined => (span.depth > 0 ? byId.get(span.parent_id ?? "") : undefined);
  // Two instrumentations may each record the same call, one inside the other.
  const ran = spans.flatMap((span) =>
    span.tool && parentOf(span)?.tool?.name !== span.tool.name ? [{ ...span.tool, at: span.offset_ms }] : [],
  );
  const unmatched = Map.groupBy(ran.toReversed(), ({ name }) => name);
  const asks = (span: Span): boolean => span.output_messages.some(({ tool_calls }) => tool_calls.length > 0);
  const repeaters = new Set<Span | undefined>();
  for (const span of spans.toReversed()) {
    if (span.type !== "tool" && (asks(span) || repeaters.has(span))) repeaters.add(parentOf(span));
  }
  const calls = [...ran];
  for (const span of spans.filter((each) => !repeaters.has(each))) {
    for (const call of span.output_messages.flatMap(({ tool_calls }) => tool_calls)) {
      const match = unmatched.get(call.name)?.pop();
      // A tool's own span often has its arguments only in part, or without their names.
      if (match && typeof match.arguments !== "object") match.arguments = call.arguments ?? match.arguments;
      if (!match) calls.push({ ...call, at: span.offset_ms + span.latency_ms });
    }
  }
  return calls.sort((a, b) => a.at - b.at).map((call) => ({ name: call.name, arguments: call.arguments }));
}

/** The turns that led to the input, where a model was shown them. */
function transcriptOf(spans: Span[], input: string | null, answer: string | null): Message[] | null {
  const shown = spans.find((span) => lastSaid(span.input_messages, "user") === input)?.input_messages ?? [];
  const turns = shown
    .slice(0, shown.findLastIndex(({ role }) => role === "user") + 1)
    .flatMap(({ role, content }): Message[] =>
      content && (role === "user" || role === "assistant") ? [{ role, content }] : [],
    );
  if (!turns.some(({ role }) => role === "assistant")) return null;
  return answer === null ? turns : [...turns, { role: "assistant", content: answer }];
}
