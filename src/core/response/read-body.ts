import type { ResponseFormat } from "../contracts/connector.ts";
import { AppError, invalid } from "../errors.ts";
import { fieldOf } from "../exact-json.ts";
import { formatAdvice } from "./format-hint.ts";
import { readAuto } from "./formats/auto.ts";
import { readJson } from "./formats/json.ts";
import { readKeyValue } from "./formats/key-value.ts";
import { parseLines, readNdjson } from "./formats/ndjson.ts";
import { parseEvents, readSse } from "./formats/sse.ts";
import { readText } from "./formats/text.ts";
import type { Reading } from "./reading.ts";
import type { Dialect } from "./streams/dialect.ts";
import type { StreamEvent } from "./streams/event.ts";
import { hasEnded, joinStream } from "./streams/join.ts";
import { recogniseDialect } from "./streams/recognise.ts";

/** Throws a coded error if the body is not in the format, or is a stream that failed. */
export type BodyReader = (body: string) => Reading;

type FormatReader = (body: string, dialects: Dialect[] | null) => Reading;

const READERS: Record<Exclude<ResponseFormat, "yaml">, FormatReader> = {
  auto: readAuto,
  json: readJson,
  sse: readSse,
  ndjson: readNdjson,
  key_value: readKeyValue,
  text: readText,
};

export async function bodyReader(format: ResponseFormat, dialects: Dialect[] | null): Promise<BodyReader> {
  // The YAML parser is large and seldom needed.
  const read = format === "yaml" ? (await import("./formats/yaml.ts")).readYaml : READERS[format];
  return (body) => {
    try {
      return read(body, dialects);
    } catch (error) {
      if (!(error instanceof AppError) || !error.code.startsWith("response_not_")) throw error;
      throw invalid(error.code, error.message + formatAdvice(body, format));
    }
  };
}

/** Whether what has arrived of a stream includes its end marker, for servers that then leave the connection open. */
export function streamHasEnded(body: string, format: "sse" | "ndjson", dialects: Dialect[] | null): boolean {
  try {
    const events = eventsIn(body, format);
    return /[\r\n]$/.test(body) && hasEnded(events, recogniseDialect(events, dialects));
  } catch (error) {
    if (error instanceof AppError) return false;
    throw error;
  }
}

/** The text and tool calls that a stream's whole events spell out, even if it then failed or was cut off. */
export function streamedText(body: string, format: "sse" | "ndjson", dialects: Dialect[] | null): string {
  try {
    const whole = /[}\]\r\n]$/.test(body) ? body : body.slice(0, body.lastIndexOf("\n") + 1);
    const events = eventsIn(whole, format);
    const { fields } = joinStream(events, { ...recogniseDialect(events, dialects), error: [], end: [] });
    return JSON.stringify([fieldOf(fields, "content"), fieldOf(fields, "tool_calls")]);
  } catch (error) {
    if (error instanceof AppError) return "";
    throw error;
  }
}

function eventsIn(body: string, format: "sse" | "ndjson"): StreamEvent[] {
  return format === "sse" ? parseEvents(body) : parseLines(body);
}
