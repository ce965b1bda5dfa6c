/** "plum" in ASCII. A system passes on the trace id that it is called with, so no lookup is needed to know ours. */
const OWN_PREFIX = "706c756d";

export function sourceOf(traceId: string): "production" | "run" {
  return traceId.startsWith(OWN_PREFIX) ? "run" : "production";
}

export function isTraceId(text: string): boolean {
  return /^[\da-f]{32}$/.test(text);
}
