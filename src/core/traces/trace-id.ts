import type { Exchange } from "../contracts/answer.ts";

/** "plum" in ASCII. A system passes on the trace id that it is called with, so no lookup is needed to know ours. */
const OWN_PREFIX = "706c756d";

export function sourceOf(traceId: string): "production" | "run" {
  return traceId.startsWith(OWN_PREFIX) ? "run" : "production";
}

/** W3C's header for a call that Plumbline makes. The span that it names as the parent is the end of the trace's id. */
export function newTraceparent(): string {
  const random = [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0"));
  const id = OWN_PREFIX + random.join("");
  return `00-${id}-${id.slice(16)}-01`;
}

/** That span is never sent, so the system's first one is the root. */
export function isOwnSpan(traceId: string, spanId: string | null): boolean {
  return sourceOf(traceId) === "run" && spanId === traceId.slice(16);
}

export function traceIdIn({ request }: Exchange): string | undefined {
  const header = request?.headers.find(({ name }) => name.toLowerCase() === "traceparent");
  return /^00-([\da-f]{32})-/.exec(header?.value ?? "")?.[1];
}

export function isTraceId(text: string): boolean {
  return /^[\da-f]{32}$/.test(text);
}
