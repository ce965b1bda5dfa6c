import { invalid } from "../../errors.ts";
import { fieldOf, tryParseExact } from "../../exact-json.ts";
import type { Reading } from "../reading.ts";
import type { Dialect } from "../streams/dialect.ts";
import { eachLine, eventOf, type StreamEvent } from "../streams/event.ts";
import { joinStream } from "../streams/join.ts";
import { recogniseDialect } from "../streams/recognise.ts";

export function readSse(body: string, dialects: Dialect[] | null): Reading {
  const events = parseEvents(body);
  if (events.length === 0) throw invalid("response_not_sse", 'The response has no server-sent event ("data:" line).');
  const stream = joinStream(events, recogniseDialect(events, dialects));
  return { body, root: stream.fields, stream };
}

/**
 * A browser's parser drops three things that AI streams rely on: a last event with no blank line, an event with
 * a name and no data (LangServe's end), and an error sent as bare JSON (Gemini).
 */
export function parseEvents(body: string): StreamEvent[] {
  const events: StreamEvent[] = [];
  const strayLines: string[] = [];
  let name: string | null = null;
  let data: string[] = [];

  function dispatch(offset: number): void {
    if (name === null && data.length === 0) return;
    if (data.length === 1) events.push(eventOf(name || "message", data[0] ?? "", offset));
    else for (const event of eventsOf(name || "message", data, offset)) events.push(event);
    name = null;
    data = [];
  }

  eachLine(body, (line, end) => {
    if (line === "") dispatch(end);
    else if (line === "data" || line.startsWith("data:")) data.push(line.slice(line[5] === " " ? 6 : 5));
    else if (line.startsWith("event:")) name = line.slice(6).trim();
    else if (!/^(?:id|retry)?:/.test(line)) strayLines.push(line);
  });
  dispatch(body.length);

  const text = strayLines.join("\n");
  const stray = tryParseExact(text);
  if (stray && fieldOf(stray, "error")) events.push({ name: "error", text, data: stray, offset: body.length });
  return events;
}

function eventsOf(name: string, lines: string[], offset: number): StreamEvent[] {
  if (lines.length === 0) return [{ name, text: null, data: undefined, offset }];
  const whole = eventOf(name, lines.join("\n"), offset);
  if (whole.data !== undefined) return [whole];
  // Some servers leave out the blank line between JSON events.
  return lines.every((line) => /^(?:\{.*\}|\[DONE\])$/s.test(line.trim()))
    ? lines.map((line) => eventOf(name, line, offset))
    : [whole];
}
