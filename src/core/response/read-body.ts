import { AppError, invalid } from "../errors.ts";
import { fieldOf, textOf } from "../exact-json.ts";
import { parsePath } from "../paths/parse.ts";
import type { ReadFormat } from "../protocols/kinds.ts";
import { formatAdvice, formatHint } from "./format-hint.ts";
import { readAuto } from "./formats/auto.ts";
import { isDataStream, parseDataStream, readDataStream } from "./formats/data-stream.ts";
import { dialectOfEvents, parseEventsOrJson, readEvents } from "./formats/events.ts";
import { readJson } from "./formats/json.ts";
import { readKeyValue } from "./formats/key-value.ts";
import { parseLines, readNdjson } from "./formats/ndjson.ts";
import { parseEvents, readSse } from "./formats/sse.ts";
import { readText } from "./formats/text.ts";
import { type Reading, readPath } from "./reading.ts";
import type { Dialect } from "./streams/dialect.ts";
import type { StreamEvent } from "./streams/event.ts";
import { piecePaths } from "./streams/find-piece.ts";
import { errorIn, isEnd, joinEvents, mayGoOn } from "./streams/join.ts";
import { recogniseDialect } from "./streams/recognise.ts";
import { VERCEL_DATA } from "./streams/vendors.ts";

/** Throws a coded error if the body is not in the format, or is a stream that failed. */
export type BodyReader = (body: string) => Reading;

type FormatReader = (body: string, dialects: Dialect[] | null) => Reading;

const READERS: Record<Exclude<ReadFormat, "yaml">, FormatReader> = {
  auto: readAuto,
  json: readJson,
  sse: readSse,
  ndjson: readNdjson,
  key_value: readKeyValue,
  text: readText,
  events: readEvents,
};

/** Vercel's data stream is like no other body, and has no format of its own. */
const READ_DATA_STREAMS: ReadFormat[] = ["auto", "sse", "ndjson"];

export async function bodyReader(format: ReadFormat, dialects: Dialect[] | null): Promise<BodyReader> {
  // The YAML parser is large and seldom needed.
  const read = format === "yaml" ? (await import("./formats/yaml.ts")).readYaml : READERS[format];
  return (body) => {
    try {
      return (READ_DATA_STREAMS.includes(format) && isDataStream(body) ? readDataStream : read)(body, dialects);
    } catch (error) {
      if (!(error instanceof AppError) || !error.code.startsWith("response_not_")) throw error;
      throw invalid(error.code, error.message + formatAdvice(body, format));
    }
  };
}

/** Whether what has arrived of a stream includes its end marker, for servers that then leave the connection open. */
export function streamHasEnded(body: string, format: ReadFormat, dialects: Dialect[] | null): boolean {
  const { events, dialect } = (/[\r\n]$/.test(body) && streamIn(body, format, dialects)) || {};
  if (!events || !dialect) return false;
  const last = events.at(-1);
  if (last && errorIn(last, dialect) !== null) return true;
  const says = (event: StreamEvent): boolean =>
    (isEnd(event, dialect) && !mayGoOn(event, dialect)) ||
    (!dialect.end && [event.name, fieldOf(event.data, "type")].includes("done"));
  return events.findLast(says) !== undefined;
}

/** What a stream's whole events spell out, even if it then failed or was cut off. */
export function streamedText(body: string, format: ReadFormat, dialects: Dialect[] | null): string {
  const whole = /[}\]\r\n]$/.test(body) ? body : body.slice(0, body.lastIndexOf("\n") + 1);
  const stream = streamIn(whole, format, dialects);
  return stream ? spelledOut(stream.events, stream.dialect) : "";
}

export function spelledOut(events: StreamEvent[], dialect: Dialect): string {
  const { fields } = joinEvents(events, dialect);
  const reading = { body: "", root: fields };
  // Where the dialect found no text, a path may still join the pieces.
  const paths = fieldOf(fields, "content") ? [] : piecePaths(events.map(({ data }) => data ?? null));
  const pieces = paths.map((path) => [readPath(reading, parsePath(path)) ?? []].flat().map(textOf).join(""));
  return JSON.stringify([...["content", "reasoning", "tool_calls"].map((name) => fieldOf(fields, name)), pieces]);
}

/** With `auto`, a stream is not read as one, but it still ends, and may still spell out a secret. */
function streamIn(
  body: string,
  format: ReadFormat,
  dialects: Dialect[] | null,
): { events: StreamEvent[]; dialect: Dialect } | null {
  try {
    if (format === "events") {
      const events = parseEventsOrJson(body);
      return { events, dialect: dialectOfEvents(events, dialects) };
    }
    if (!READ_DATA_STREAMS.includes(format)) return null;
    if (isDataStream(body)) return { events: parseDataStream(body), dialect: VERCEL_DATA };
    const framing = format === "auto" ? formatHint(body, format) : format;
    if (framing !== "sse" && framing !== "ndjson") return null;
    const events = framing === "sse" ? parseEvents(body) : parseLines(body);
    return { events, dialect: recogniseDialect(events, dialects) };
  } catch (error) {
    if (error instanceof AppError) return null;
    throw error;
  }
}
