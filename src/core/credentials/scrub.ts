import { isJsonObject, type Json } from "../json.ts";
import { ESCAPINGS, type Escaping, originalOffsets } from "./escapes.ts";
import { withInnerSecrets } from "./inner-secrets.ts";

export const SECRET_MASK = "[secret]";

/** Shorter values turn up in ordinary text by chance, and masking them would change answers. */
const MIN_LENGTH = 8;
/** Enough for a JSON reply whose answer quotes, as JSON, a record that holds the request's body. */
const LAYERS = 3;
/** Mail and the `base64` command break long lines. */
const WRAPPED_BASE64: Escaping = { marker: "\n", pattern: /\r?\n(?<=[A-Za-z\d+/]{60}\r?\n)/g, decode: () => "" };
const ENCODINGS = [...ESCAPINGS, WRAPPED_BASE64];
const BASE64_CHARACTER = /[\w+/-]/;

export interface Scrubber {
  text(text: string): string;
  /** Scrubs every string, key and number of a JSON value. */
  json<Value>(value: Value): Value;
}

type Span = [start: number, end: number];

interface Needle {
  text: string;
  /** In base64, the character before or after may hold a few bits of the secret, and so goes with it. */
  sharesBefore?: boolean;
  sharesAfter?: boolean;
}

/** Masks secrets and their secret parts: as they are, in base64, percent-encoded, or escaped for JSON or HTML. */
export function createScrubber(values: Iterable<string>, minLength = MIN_LENGTH): Scrubber {
  const secrets = [...new Set([...values].flatMap(withInnerSecrets))].filter(({ length }) => length >= minLength);
  const needles = secrets.flatMap(needlesOf);
  if (needles.length === 0) return { text: (text) => text, json: (value) => value };

  function text(input: string): string {
    return input.length < minLength ? input : mask(input, findSpans(input, needles, LAYERS));
  }

  function json(value: Json): Json {
    if (typeof value === "string") return text(value);
    if (typeof value === "number") return secrets.includes(String(value)) ? SECRET_MASK : value;
    if (Array.isArray(value)) return value.map(json);
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [text(key), json(item)]));
  }

  return { text, json: json as Scrubber["json"] };
}

function needlesOf(secret: string): Needle[] {
  const written = [...new Set([secret, secret.replaceAll(" ", "+")])].map((text) => ({ text }));
  // What is encoded is often a whole request, in which the secret was escaped.
  const escaped = new Set([secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed())]);
  return [...written, ...[...escaped].flatMap(base64Needles).filter(({ text }) => text.length >= MIN_LENGTH)];
}

/** Base64 takes three bytes at a time, so a secret has three spellings, by where in the encoded text it starts. */
function base64Needles(secret: string): Needle[] {
  const bytes = Array.from(new TextEncoder().encode(secret), (byte) => String.fromCharCode(byte)).join("");
  return [0, 1, 2].flatMap((offset) => {
    const [start, end] = [(offset * 4) / 3, ((offset + bytes.length) * 4) / 3];
    const standard = btoa("\0".repeat(offset) + bytes).slice(Math.ceil(start), Math.floor(end));
    const alphabets = new Set([standard, standard.replaceAll("+", "-").replaceAll("/", "_")]);
    return [...alphabets].map((text) => ({ text, sharesBefore: offset > 0, sharesAfter: !Number.isInteger(end) }));
  });
}

/** Encoders disagree on what to escape and how, so the text is decoded rather than the secret encoded. */
function findSpans(text: string, needles: Needle[], layers: number): Span[] {
  let spans = needles.flatMap((needle) => occurrences(text, needle));
  for (const escaping of layers > 0 ? ENCODINGS : []) {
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

function occurrences(text: string, { text: needle, sharesBefore, sharesAfter }: Needle): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + needle.length)) {
    const end = at + needle.length;
    const before = sharesBefore && BASE64_CHARACTER.test(text.charAt(at - 1)) ? 1 : 0;
    const after = sharesAfter ? (/^[\w+/-]={0,2}/.exec(text.slice(end, end + 3))?.[0].length ?? 0) : 0;
    spans.push([at - before, end + after]);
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
