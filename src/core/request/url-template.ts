import { invalid } from "../errors.ts";
import { isPlaceholder, parseTemplate, type Segment } from "./placeholders.ts";
import { type Encoder, percentEncoded, plainText, type Template } from "./template.ts";

const SCHEME = /^(?:http|ws)s?:\/\//i;
/** A scheme, and a host that something ends. */
const THROUGH_HOST = /^(?:http|ws)s?:\/\/[^/?#]*[/?#]/i;

const asBase: Encoder = (value) => plainText(value).trim();
const asBaseBeforeSlash: Encoder = (value, placeholder) => asBase(value, placeholder).replace(/\/$/, "");

const asHost: Encoder = (value, { source }) => {
  const host = plainText(value).trim();
  if (/^[\p{L}\p{N}_.:[\]-]*$/u.test(host)) return host;
  throw invalid("invalid_url", `The value of {{${source}}} cannot be part of a host name.`);
};

/** Every URL parser resolves these, even when encoded, which would call another path. */
const asPathSegment: Encoder = (value, { source }) => {
  if (value !== "." && value !== "..") return percentEncoded(value);
  throw invalid("invalid_url", `The value of {{${source}}} is "${value}", which cannot be part of a URL's path.`);
};

/** A placeholder that starts the URL supplies its base; the others are encoded for their place. */
export function urlTemplate(source: string): Template {
  const segments = parseTemplate(source);
  checkWrittenPart(segments);
  let written = "";
  return segments.map((segment, index) => {
    if (!isPlaceholder(segment)) {
      written += segment;
      return segment;
    }
    const encode = encoderAfter(written, segments[index + 1]);
    if (segment.kind === "secret" && encode !== percentEncoded && encode !== asPathSegment) {
      throw invalid("invalid_url", "A secret can be in a URL's path or query, but not in its host.");
    }
    written += written === "" ? "http://base" : "x";
    return { placeholder: segment, encode };
  });
}

function encoderAfter(written: string, next: Segment | undefined): Encoder {
  if (written === "") return String(next).startsWith("/") ? asBaseBeforeSlash : asBase;
  if (SCHEME.test(written) && !THROUGH_HOST.test(written)) return asHost;
  return written.includes("?") ? percentEncoded : asPathSegment;
}

function checkWrittenPart(segments: Segment[]): void {
  const [start, first] = segments;
  if (start === "" && first) return;
  // What a host with a placeholder in it will be is known only at the call.
  const hostIsOpen = first !== undefined && SCHEME.test(String(start)) && !THROUGH_HOST.test(String(start));
  if (!hostIsOpen) parseHttpUrl(String(start));
}

/** The origin of a URL template, unless a placeholder has a part in it. */
export function writtenOrigin(source: string): string | null {
  const [start, placeholder] = parseTemplate(source);
  const text = String(start);
  if (!SCHEME.test(text) || (placeholder && !THROUGH_HOST.test(text))) return null;
  return URL.canParse(text) ? new URL(asHttp(text)).origin : null;
}

/** A WebSocket opens with an HTTP request, so the guard and the rules for origins see it as one. */
function asHttp(address: string): string {
  return address.replace(/^ws/i, "http");
}

/** `relativeTo` is for a status URL that a response gives as a path. */
export function parseHttpUrl(text: string, relativeTo?: URL): URL {
  const base = text.startsWith("/") ? relativeTo : undefined;
  const url = base || SCHEME.test(text) ? URL.parse(asHttp(text), base?.href) : null;
  if (!url) throw invalid("invalid_url", "The URL must be a whole address that starts with http:// or https://.");
  if (url.username || url.password) {
    throw invalid(
      "invalid_url",
      "Leave the user name and password out of the URL, and send them in a secret Authorization header.",
    );
  }
  return url;
}
