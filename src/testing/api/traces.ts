import { randomBytes } from "node:crypto";
import { API_PREFIX } from "../../core/contracts/route.ts";

type Attributes = Record<string, string | number | boolean>;

/** Times are in milliseconds since 1970. */
export interface SampleSpan {
  trace: string;
  id?: string;
  parent?: string;
  name?: string;
  start?: number;
  end?: number;
  error?: string;
  attributes?: Attributes;
}

export const newTraceId = (): string => randomBytes(16).toString("hex");
const newSpanId = (): string => randomBytes(8).toString("hex");

/** A request in OTLP's JSON. */
export function otlpOf(spans: SampleSpan[], resource: Attributes = { "service.name": "shop" }): object {
  const pairs = (attributes: Attributes): object[] =>
    Object.entries(attributes).map(([key, value]) => {
      const type = typeof value === "string" ? "string" : typeof value === "number" ? "double" : "bool";
      return { key, value: { [`${type}Value`]: value } };
    });
  const nanoseconds = (time: number): string => `${Math.round(time * 1000)}000`;
  const written = spans.map(({ start = Date.now(), end = start + 100, ...span }) => ({
    traceId: span.trace,
    spanId: span.id ?? newSpanId(),
    parentSpanId: span.parent,
    name: span.name ?? "chat",
    startTimeUnixNano: nanoseconds(start),
    endTimeUnixNano: nanoseconds(end),
    status: span.error ? { code: 2, message: span.error } : {},
    attributes: pairs(span.attributes ?? {}),
  }));
  return { resourceSpans: [{ resource: { attributes: pairs(resource) }, scopeSpans: [{ spans: written }] }] };
}

/** A trace of one span, with a question and its answer. */
export function exchangeOf(input: string, output: string, more: Partial<SampleSpan> = {}): SampleSpan {
  const attributes = { "input.value": input, "output.value": output, ...more.attributes };
  return { trace: newTraceId(), ...more, attributes };
}

export function postOtlp(
  server: { url: string },
  apiKey: string,
  body: object | string | Uint8Array<ArrayBuffer>,
  headers: Record<string, string> = {},
): Promise<Response> {
  return fetch(`${server.url}${API_PREFIX}/otlp/v1/traces`, {
    method: "POST",
    headers: { authorization: `Bearer ${apiKey}`, "content-type": "application/json", ...headers },
    body: typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
  });
}

/** Throws unless every span is stored. */
export async function sendSpans(server: { url: string }, apiKey: string, spans: SampleSpan[]): Promise<void> {
  const text = await (await postOtlp(server, apiKey, otlpOf(spans))).text();
  if (text !== "{}") throw new Error(`The spans were not all stored: ${text}`);
}
