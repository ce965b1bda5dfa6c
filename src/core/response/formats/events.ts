import { invalid } from "../../errors.ts";
import { fieldOf, isFields, tryParseExact, type Value } from "../../exact-json.ts";
import type { Reading } from "../reading.ts";
import type { Dialect } from "../streams/dialect.ts";
import { eventOf, type StreamEvent } from "../streams/event.ts";
import { FRAME_DIALECT, JSON_DIALECT } from "../streams/generic.ts";
import { joinStream } from "../streams/join.ts";
import { PROTOCOL_DIALECTS } from "../streams/protocols.ts";
import { recogniseDialect } from "../streams/recognise.ts";
import { parseEvents } from "./sse.ts";

/** An agent protocol answers with one JSON document or with server-sent events. A socket's frames are kept as the latter. */
export function readEvents(body: string, dialects: Dialect[] | null): Reading {
  const events = parseEventsOrJson(body);
  if (events.length > 0) return readingOfEvents(body, events, dialects);
  throw invalid("protocol_error", "The reply is neither JSON nor events. Check the address and the connector's kind.");
}

export function parseEventsOrJson(body: string): StreamEvent[] {
  const whole = eventOf("message", body, body.length);
  return whole.data === undefined ? parseEvents(body) : [whole];
}

export function dialectOfEvents(events: StreamEvent[], dialects: Dialect[] | null): Dialect {
  const dialect = recogniseDialect(events, dialects);
  return dialect === JSON_DIALECT ? FRAME_DIALECT : dialect;
}

export function readingOfEvents(body: string, events: StreamEvent[], dialects: Dialect[] | null): Reading {
  const dialect = dialectOfEvents(events, dialects);
  // Whether a socket's answer is whole was settled as its frames came.
  const stream = joinStream(events, dialect, PROTOCOL_DIALECTS.includes(dialect));
  const content = fieldOf(stream.fields, "content");
  const data = fieldOf(stream.fields, "data") ?? (typeof content === "string" ? tryParseExact(content) : undefined);
  const fallbacks: Value[] = [...events.flatMap((event) => event.data ?? []), ...(isFields(data) ? [data] : [])];
  return { body, root: stream.fields, stream, fallbacks };
}
