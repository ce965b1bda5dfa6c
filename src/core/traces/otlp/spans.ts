import { invalid } from "../../errors.ts";
import { isJsonObject, type Json, type JsonObject } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import { formatCount } from "../../text.ts";
import type { RawSpan, Rejections } from "../span.ts";
import { isOwnSpan } from "../trace-id.ts";
import { nestedTooDeeply, tooManySpans } from "./refusals.ts";

/** The years 2000 to 2200. A time outside them is in the wrong unit. */
const [EARLIEST, LATEST] = [946_684_800_000, 7_258_118_400_000];

const BAD_ID = "A trace id must be 16 bytes and a span id 8, not all zero, and written in hex in JSON.";
const BAD_TIME = "A span's start must be given in nanoseconds since 1970.";
const LARGE_RESOURCE = `A resource's attributes are over the limit of ${formatCount(LIMITS.resourceBytes)} bytes.`;

/** The spans of a request in OTLP's JSON shape. One that cannot be stored is rejected alone. */
export function spansOf(request: unknown, rejections: Rejections): RawSpan[] {
  if (!isJsonObject(request)) throw malformed("the body must be an object with resourceSpans");
  const spans: RawSpan[] = [];
  let sent = 0;
  for (const group of partsOf(request, "resourceSpans")) {
    const resource = attributesOf(isJsonObject(group.resource) ? group.resource.attributes : null);
    const isResourceLarge = JSON.stringify(resource).length > LIMITS.resourceBytes;
    for (const span of partsOf(group, "scopeSpans").flatMap((scope) => objectsIn(scope.spans, "spans"))) {
      if (++sent > LIMITS.exportSpans) throw tooManySpans();
      const read = isResourceLarge ? LARGE_RESOURCE : toRawSpan(span, resource);
      if (typeof read === "string") rejections.add(read);
      else spans.push(read);
    }
  }
  return spans;
}

/** OTLP has unknown fields ignored, which would acknowledge and lose all that is sent under another spelling. */
function partsOf(parent: JsonObject, name: string): JsonObject[] {
  const other = Object.keys(parent).find((key) => key !== name && /spans$|^resource(?:Logs|Metrics)$/i.test(key));
  if (other && !parent[name]) throw malformed(`it has "${other.slice(0, 50)}" where "${name}" belongs`);
  return objectsIn(parent[name], name);
}

function objectsIn(list: Json | undefined, name: string): JsonObject[] {
  if (list === undefined || list === null) return [];
  if (!Array.isArray(list) || !list.every(isJsonObject)) throw malformed(`${name} must be a list of objects`);
  return list as JsonObject[];
}

/** A text is the reason for rejecting it. */
function toRawSpan(span: JsonObject, resource: JsonObject): RawSpan | string {
  const [trace, id] = [idOf(span.traceId, 16), idOf(span.spanId, 8)];
  const parent = idOf(span.parentSpanId, 8);
  if (!trace || !id || (!parent && !/^0*$/.test(textOf(span.parentSpanId)))) return BAD_ID;
  const start = timeOf(span.startTimeUnixNano);
  if (start === null) return BAD_TIME;
  const events = objectsIn(span.events, "events").map((event) => ({
    name: textOf(event.name),
    time: timeOf(event.timeUnixNano) ?? start,
    attributes: attributesOf(event.attributes),
  }));
  const { code, message } = isJsonObject(span.status) ? span.status : ({} as JsonObject);
  const thrown = events.findLast(({ name }) => name === "exception")?.attributes["exception.message"];
  return {
    trace,
    id,
    parent: parent === id || isOwnSpan(trace, parent) ? null : parent,
    name: textOf(span.name),
    start,
    end: Math.max(start, timeOf(span.endTimeUnixNano) ?? start),
    error: code === 2 || code === "STATUS_CODE_ERROR" ? textOf(message) || textOf(thrown) || "Error" : null,
    attributes: attributesOf(span.attributes),
    events,
    resource,
  };
}

/** Protobuf's own JSON mapping, which some senders use, writes ids in base64. */
function idOf(written: Json | undefined, bytes: number): string | null {
  const text = textOf(written);
  const hex = /^[\w+/-]+=+$/.test(text) ? Buffer.from(text, "base64").toString("hex") : text.toLowerCase();
  return hex.length === 2 * bytes && /^[\da-f]+$/.test(hex) && !/^0+$/.test(hex) ? hex : null;
}

function timeOf(nanoseconds: Json | undefined): number | null {
  if (typeof nanoseconds !== "string" && typeof nanoseconds !== "number") return null;
  const time = Math.round(Number(nanoseconds) / 1000) / 1000;
  return time >= EARLIEST && time <= LATEST ? time : null;
}

function attributesOf(list: Json | undefined, depth = 0): JsonObject {
  const pairs = objectsIn(list, "attributes");
  return Object.fromEntries(pairs.map(({ key, value }) => [textOf(key), anyValueOf(value, depth)]));
}

function anyValueOf(value: Json | undefined, depth: number): Json {
  if (depth > LIMITS.attributeNesting) throw nestedTooDeeply();
  if (value === undefined || value === null) return null;
  if (!isJsonObject(value)) throw malformed('an attribute\'s value must be an object such as {"stringValue": "…"}');
  const { stringValue, boolValue, intValue, doubleValue, arrayValue, kvlistValue, bytesValue } = value;
  if (typeof stringValue === "string") return stringValue;
  if (typeof boolValue === "boolean") return boolValue;
  if (typeof bytesValue === "string") return bytesValue;
  if (isJsonObject(kvlistValue)) return attributesOf(kvlistValue.values, depth + 1);
  if (isJsonObject(arrayValue))
    return objectsIn(arrayValue.values, "values").map((item) => anyValueOf(item, depth + 1));
  const written = intValue ?? doubleValue;
  if (typeof written !== "string" && typeof written !== "number") return null;
  // What a JSON number cannot hold, such as a 64-bit id or NaN, is kept as text.
  const isExact = intValue === undefined ? Number.isFinite(Number(written)) : Number.isSafeInteger(Number(written));
  return isExact ? Number(written) : String(written);
}

function textOf(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}

function malformed(problem: string): Error {
  return invalid("invalid_otlp", `The body is not OTLP traces: ${problem}.`);
}
