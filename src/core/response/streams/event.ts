import { tryParseExact, type Value } from "../../exact-json.ts";

/** One server-sent event, one line of NDJSON, or one WebSocket frame. */
export interface StreamEvent {
  name: string;
  /** `null` for an event with no data line. */
  text: string | null;
  /** The text as JSON, if it is that. */
  data: Value | undefined;
  /** Where it ends in the body. */
  offset: number;
}

export function eventOf(name: string, text: string, offset: number): StreamEvent {
  return { name, text, data: tryParseExact(text), offset };
}

export function isDoneMarker({ text, data }: StreamEvent): boolean {
  return data === undefined && text?.trim() === "[DONE]";
}

/** It opens a JSON object with a key, and is not JSON. */
export function isCutObject({ text, data }: StreamEvent): boolean {
  return data === undefined && /^\s*\{\s*"[^"]*"\s*:/.test(text ?? "");
}

/** `end` is just past the first character of the line break: a CRLF may arrive in two writes. */
export function eachLine(body: string, take: (line: string, end: number) => void): void {
  const next = (character: string, from: number): number => {
    const at = body.indexOf(character, from);
    return at < 0 ? body.length : at;
  };
  let [feed, carriage] = [-1, -1];
  for (let start = 0; start < body.length; ) {
    if (feed < start) feed = next("\n", start);
    if (carriage < start) carriage = next("\r", start);
    const end = Math.min(feed, carriage);
    take(body.slice(start, end), Math.min(end + 1, body.length));
    start = end + (end === carriage && feed === end + 1 ? 2 : 1);
  }
}
