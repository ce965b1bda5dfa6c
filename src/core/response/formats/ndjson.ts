import { invalid } from "../../errors.ts";
import { tryParseExact, type Value } from "../../exact-json.ts";
import type { Reading } from "../reading.ts";
import type { Dialect } from "../streams/dialect.ts";
import { eachLine, type StreamEvent } from "../streams/event.ts";
import { joinStream, streamCutOff } from "../streams/join.ts";
import { recogniseDialect } from "../streams/recognise.ts";

export function readNdjson(body: string, dialects: Dialect[] | null): Reading {
  const events = parseLines(body);
  const root = events.map((event) => event.data);
  return { body, root, stream: joinStream(events, recogniseDialect(events, dialects)) };
}

export function parseLines(body: string): (StreamEvent & { data: Value })[] {
  const events: (StreamEvent & { data: Value })[] = [];
  let number = 0;
  eachLine(body, (line, end) => {
    number += 1;
    if (line.trim() === "") return;
    const data = tryParseExact(line);
    if (data !== undefined) events.push({ name: "message", text: line, data, offset: end });
    else if (events.length > 0 && line.startsWith("{") && end === body.length && body.endsWith(line))
      throw streamCutOff();
    else throw invalid("response_not_ndjson", `Line ${number} of the response is not valid JSON.`);
  });
  if (events.length === 0) throw invalid("response_not_ndjson", "The response has no line of JSON.");
  return events;
}
