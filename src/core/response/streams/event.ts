import type { Value } from "../../exact-json.ts";

/** One server-sent event, or one line of NDJSON. */
export interface StreamEvent {
  name: string;
  /** `null` for an event with no data line. */
  text: string | null;
  /** The text as JSON, if it is that. */
  data: Value | undefined;
  /** Where it ends in the body. */
  offset: number;
}

export function isDoneMarker(event: StreamEvent): boolean {
  return event.text?.trim() === "[DONE]";
}

/** It opens a JSON object with a key, and is not JSON. */
export function isCutObject({ text, data }: StreamEvent): boolean {
  return data === undefined && /^\s*\{\s*"[^"]*"\s*:/.test(text ?? "");
}

export function* linesOf(body: string): Generator<{ line: string; end: number }> {
  let start = 0;
  for (const lineBreak of body.matchAll(/\r\n?|\n/g)) {
    const end = lineBreak.index + lineBreak[0].length;
    // A CRLF may arrive in two writes; the line was complete with the first.
    yield { line: body.slice(start, lineBreak.index), end: lineBreak.index + 1 };
    start = end;
  }
  if (start < body.length) yield { line: body.slice(start), end: body.length };
}
