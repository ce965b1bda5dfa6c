import { ESCAPINGS, originalOffsets } from "./escapes.ts";
import { isJsonObject, type Json } from "./json.ts";

export const SECRET_MASK = "[secret]";

/** Shorter values turn up in ordinary text by chance, and masking them would change answers. */
const MIN_LENGTH = 8;
/** Enough for a JSON reply whose answer quotes, as JSON, a record that holds the request's body. */
const LAYERS = 3;
const AUTH_SCHEME = /^(?:bearer|basic|token|bot|key|api-?key)\s+/i;

export interface Scrubber {
  text(text: string): string;
  /** Scrubs every string, key and number of a JSON value. */
  json<Value>(value: Value): Value;
}

type Span = [start: number, end: number];

/** Masks secrets whole, without a prefix such as `Bearer `, and percent-encoded or escaped for JSON or HTML. */
export function createScrubber(values: Iterable<string>, minLength = MIN_LENGTH): Scrubber {
  const needles = [...new Set([...values].flatMap(spellings))].filter((needle) => needle.length >= minLength);
  if (needles.length === 0) return { text: (text) => text, json: (value) => value };

  function text(input: string): string {
    return input.length < minLength ? input : mask(input, findSpans(input, needles, LAYERS));
  }

  function json(value: Json): Json {
    if (typeof value === "string") return text(value);
    if (typeof value === "number") return needles.includes(String(value)) ? SECRET_MASK : value;
    if (Array.isArray(value)) return value.map(json);
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [text(key), json(item)]));
  }

  return { text, json: json as Scrubber["json"] };
}

function spellings(value: string): string[] {
  const forms = [value.trim(), value.trim().replace(AUTH_SCHEME, "")];
  return [...forms, ...forms.map((form) => form.replaceAll(" ", "+"))];
}

/** Encoders disagree on what to escape and how, so the text is decoded rather than the secret encoded. */
function findSpans(text: string, needles: string[], layers: number): Span[] {
  let spans = needles.flatMap((needle) => occurrences(text, needle));
  for (const escaping of layers > 0 ? ESCAPINGS : []) {
    if (!text.includes(escaping.marker)) continue;
    const decoded = text.replace(escaping.pattern, escaping.decode);
    if (decoded.length === text.length) continue;
    const found = findSpans(decoded, needles, layers - 1);
    if (found.length === 0) continue;
    const original = originalOffsets(text, escaping, found.flat());
    spans = spans.concat(found.map(([start, end]): Span => [original(start), original(end)]));
  }
  return spans;
}

function occurrences(text: string, needle: string): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + needle.length)) {
    spans.push([at, at + needle.length]);
  }
  return spans;
}

function mask(text: string, spans: Span[]): string {
  let masked = "";
  let copied = 0;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start >= copied) masked += text.slice(copied, start) + SECRET_MASK;
    copied = Math.max(copied, end);
  }
  return masked + text.slice(copied);
}
