import { randomBytes } from "node:crypto";
import type { Reply } from "./assistant.ts";

// OTLP's JSON and OpenInference's attributes, written out so that the demo needs no packages. A real application
// would use an OpenTelemetry SDK, which also passes on the traceparent header by itself.

export interface Visit {
  message: string;
  reply: Reply;
  session: string;
  traceparent?: string | null;
  /** In milliseconds since 1970. */
  start: number;
  end: number;
}

export interface Collector {
  url: string;
  headers: Record<string, string>;
}

type Attributes = Record<string, string | number>;

const BATCH_MS = 1_000;

/** From the standard variables, if they are set. */
export function collectorOf(env: NodeJS.ProcessEnv): Collector | null {
  const base = env.OTEL_EXPORTER_OTLP_ENDPOINT?.replace(/\/?$/, "/v1/traces");
  const url = env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT || base;
  const written = env.OTEL_EXPORTER_OTLP_TRACES_HEADERS ?? env.OTEL_EXPORTER_OTLP_HEADERS ?? "";
  return url ? { url, headers: Object.fromEntries(new URLSearchParams(written.replaceAll(",", "&"))) } : null;
}

/** Sends visits in batches. As with any exporter, a collector that is down does not stop the application. */
export function createTracer(collector: Collector): (visit: Visit) => void {
  const waiting: Visit[] = [];
  const send = (): Promise<void> =>
    sendVisits(collector, waiting.splice(0)).catch((error) => console.error(`Traces were not sent: ${error.message}`));
  return (visit) => {
    if (waiting.push(visit) === 1) setTimeout(send, BATCH_MS).unref();
  };
}

export async function sendVisits({ url, headers }: Collector, visits: Visit[]): Promise<void> {
  const resource = { attributes: pairsOf({ "service.name": "demo-assistant" }) };
  const body = JSON.stringify({ resourceSpans: [{ resource, scopeSpans: [{ spans: visits.flatMap(spansOf) }] }] });
  const reply = await fetch(url, { method: "POST", headers: { ...headers, "content-type": "application/json" }, body });
  const text = await reply.text();
  if (!reply.ok) throw new Error(`HTTP ${reply.status} ${text}`);
}

/** The steps are not timed apart: the tools share the first third of a visit, and writing the answer has the rest. */
function spansOf({ message, reply, session, traceparent, start, end }: Visit): object[] {
  const [, traceId = randomBytes(16).toString("hex"), caller] = /^00-(\w{32})-(\w{16})-/.exec(traceparent ?? "") ?? [];
  const rootId = randomBytes(8).toString("hex");
  const at = (share: number): string => `${Math.round((start + share * (end - start)) * 1000)}000`;
  const span = (name: string, kind: string, from: number, to: number, attributes: Attributes): object => ({
    ...{ traceId, spanId: randomBytes(8).toString("hex"), parentSpanId: rootId, name },
    ...{ startTimeUnixNano: at(from), endTimeUnixNano: at(to) },
    attributes: pairsOf({ "openinference.span.kind": kind, ...attributes }),
  });
  const { answer, sources, tool_calls, model, usage } = reply;
  const share = 1 / 3 / tool_calls.length;
  const tools = tool_calls.map((call, index) =>
    span(call.name, "TOOL", index * share, (index + 1) * share, {
      "input.value": JSON.stringify(call.arguments),
      "output.value": JSON.stringify(call.result),
      ...(call.name === "search_articles" && { "retrieval.documents": JSON.stringify(sources) }),
    }),
  );
  const writing = span("write answer", "LLM", 1 / 3, 1, {
    "llm.model_name": model,
    "llm.input_messages": JSON.stringify([{ role: "user", content: message }]),
    "llm.output_messages": JSON.stringify([{ role: "assistant", content: answer }]),
    "llm.token_count.prompt": usage.input_tokens,
    "llm.token_count.completion": usage.output_tokens,
  });
  const root = span("POST /chat", "AGENT", 0, 1, {
    "input.value": message,
    "output.value": answer,
    "session.id": session,
  });
  return [{ ...root, spanId: rootId, parentSpanId: caller }, ...tools, writing];
}

function pairsOf(attributes: Attributes): object[] {
  return Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === "string" ? { stringValue: value } : { intValue: value },
  }));
}
