import { invalid } from "../../errors.ts";
import type { Reading } from "../reading.ts";
import type { Dialect } from "../streams/dialect.ts";
import { eachLine, eventOf, type StreamEvent } from "../streams/event.ts";
import { joinStream, streamCutOff } from "../streams/join.ts";
import { VERCEL_DATA } from "../streams/vendors.ts";

/** The data stream of Vercel's AI SDK 3 and 4: each line is a code, a colon and JSON, such as `0:"The"`. */
export function isDataStream(body: string): boolean {
  const [, json] = /^(?:[03g]:(".*")|[28]:(\[.*\])|[9a-fh-k]:(\{".*\}))\r?(?:\n|$)/.exec(body)?.filter(Boolean) ?? [];
  return json !== undefined && eventOf("", json, 0).data !== undefined && !/\n(?![\da-k]:|[\da-k]?$|\r?\n)/.test(body);
}

export function readDataStream(body: string, dialects: Dialect[] | null): Reading {
  const own = dialects?.find(({ name }) => name === "custom");
  const events = parseDataStream(body);
  const stream = joinStream(events, own ?? VERCEL_DATA);
  // A server may send no markers at all, but a step that it says has begun (f) must also end (e or d).
  if (!own && events.findLast(({ name }) => "fed".includes(name))?.name === "f") throw streamCutOff();
  return { body, root: stream.fields, stream };
}

/** An event's name is its code. */
export function parseDataStream(body: string): StreamEvent[] {
  const events: StreamEvent[] = [];
  eachLine(body, (line, end) => {
    if (line === "") return;
    const event = eventOf(line.charAt(0), line.slice(2), end);
    if (event.data !== undefined) events.push(event);
    else if (end === body.length) throw streamCutOff();
    else throw invalid("response_not_ndjson", "A line of the data stream is not valid JSON.");
  });
  return events;
}
