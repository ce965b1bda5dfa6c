import type { SpanReading, SpanType, TraceRow } from "../contracts/trace.ts";
import { SECRET_MASK } from "../credentials/scrub.ts";
import { asText, type Json } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { labelAt } from "./conventions/attributes.ts";
import { lastSaid, wordsIn } from "./conventions/values.ts";
import type { RawSpan } from "./span.ts";
import { type SpanUsage, totalUsage } from "./usage.ts";

// A trace takes each of its fields from one span. Which one depends only on the spans, never on the order in which
// they came, and a late span can be weighed against the rest without reading them again.

/** The little that is kept at hand of each span. */
export interface SpanOutline extends SpanUsage {
  end: number;
  /** Its input or output is data, which gives way to words in any other span. */
  hasDataIn?: true;
  hasDataOut?: true;
}

type Order = (a: SpanOutline, b: SpanOutline) => number;

const by =
  (rank: (span: SpanOutline) => number | boolean | undefined, then: Order): Order =>
  (a, b) =>
    Number(rank(a) ?? 0) - Number(rank(b) ?? 0) || then(a, b);
const byId: Order = (a, b) => (a.id < b.id ? -1 : 1);
const rootFirst = (then: Order): Order => by(({ parent }) => parent !== null, then);
const earliest = rootFirst((a, b) => a.start - b.start || b.end - a.end || byId(a, b));
const latestToEnd: Order = (a, b) => b.end - a.end || a.start - b.start || byId(a, b);

const ORDERS = {
  name: earliest,
  error: earliest,
  service: earliest,
  environment: earliest,
  session_id: earliest,
  user_id: earliest,
  model: by(({ type }) => type !== "llm", latestToEnd),
  input: by(({ hasDataIn }) => hasDataIn, earliest),
  actual_output: by(({ hasDataOut }) => hasDataOut, rootFirst(latestToEnd)),
} satisfies Record<string, Order>;

type Field = keyof typeof ORDERS;
export type Fields = Partial<Record<Field, string>>;
const FIELDS = Object.keys(ORDERS) as Field[];

/** A span's outline, and what it offers for each field of its trace. */
export interface SpanOffer {
  outline: SpanOutline;
  fields: Fields;
}

export interface TraceSummary {
  spans: SpanOutline[];
  /** For each field, the place in `spans` of the span that gave it. */
  sources: Partial<Record<Field, number>>;
}

/** What these take and give is neither the question nor the answer, unless there is nothing around them. */
const SUPPORTING: SpanType[] = ["tool", "retriever", "embedding", "guardrail"];
const ANSWERING: SpanType[] = ["llm", "agent", "chain"];

export function offerOf(span: RawSpan, reading: SpanReading, longestText = Number.POSITIVE_INFINITY): SpanOffer {
  const { id, parent, start, end, resource, error } = span;
  const speaks = parent === null || !SUPPORTING.includes(reading.type);
  const asked = lastSaid(reading.input_messages, "user") ?? wordsIn(reading.input, "user");
  // Of several choices the first is the answer.
  const choices = reading.type === "llm" ? reading.output_messages.toReversed() : reading.output_messages;
  const said = choices.length > 0 ? lastSaid(choices, "assistant") : wordsIn(reading.output, "assistant");
  // A request that failed has none, whatever an earlier step said. A server's own span may not show the failure.
  const answered = said ?? (error !== null && (parent === null || ANSWERING.includes(reading.type)) ? "" : undefined);
  const text = (words: string | undefined, data: Json): string | undefined =>
    speaks ? (words ?? (data === null || data === "" ? undefined : asText(data)))?.slice(0, longestText) : undefined;
  const outline: SpanOutline = { id, parent, start, end, type: reading.type };
  if (reading.token_usage) outline.tokens = reading.token_usage;
  if (reading.cost_usd !== null) outline.cost = reading.cost_usd;
  // On a root that no instrumentation made, the application has chosen them itself.
  const isChosen = parent === null && reading.type === "other";
  if (asked === undefined && reading.input !== null && !isChosen) outline.hasDataIn = true;
  if (answered === undefined && reading.output !== null && !isChosen) outline.hasDataOut = true;
  return {
    outline,
    fields: {
      name: label(span.name) ?? "",
      error: label(error),
      service: label(labelAt(resource, "service.name")),
      environment: label(labelAt(resource, "deployment.environment.name", "deployment.environment")),
      session_id: identifier(reading.session_id ?? labelAt(resource, "session.id")),
      user_id: identifier(reading.user_id ?? labelAt(resource, "user.id")),
      model: label(reading.model),
      input: text(asked, reading.input),
      actual_output: text(answered, choices.length > 0 ? null : reading.output),
    },
  };
}

function label(text: string | null | undefined): string | undefined {
  return text?.slice(0, LIMITS.nameLength).toWellFormed();
}

/** Masked ids are all alike, and would make one session or user of many. */
function identifier(text: string | null | undefined): string | undefined {
  return text === SECRET_MASK ? undefined : label(text);
}

/** Adds spans that the summary does not hold yet, and returns the fields that they now decide. */
export function addToSummary(summary: TraceSummary, offers: SpanOffer[]): Fields {
  const changed: Fields = {};
  for (const { outline, fields } of offers) {
    const place = summary.spans.push(outline) - 1;
    for (const field of FIELDS) {
      const holder = summary.spans[summary.sources[field] ?? -1];
      if (fields[field] === undefined || (holder && ORDERS[field](outline, holder) > 0)) continue;
      summary.sources[field] = place;
      changed[field] = fields[field];
    }
  }
  return changed;
}

export type Totals = Pick<TraceRow, "latency_ms" | "token_usage" | "cost_usd" | "span_count"> & {
  start: number;
  hasRoot: boolean;
};

export function totalsOf({ spans }: TraceSummary): Totals {
  const start = Math.min(...spans.map((span) => span.start));
  const latency_ms = elapsed(start, Math.max(...spans.map((span) => span.end)));
  const hasRoot = spans.some(({ parent }) => parent === null);
  return { start, latency_ms, hasRoot, span_count: spans.length, ...totalUsage(spans) };
}

/** To the microsecond, without the noise that subtracting large times leaves. */
export function elapsed(from: number, to: number): number {
  return Math.round((to - from) * 1000) / 1000;
}
