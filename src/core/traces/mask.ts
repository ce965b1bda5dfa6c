import type { TraceSettings } from "../contracts/trace.ts";
import { kindOfName } from "../credentials/names.ts";
import { isCredential } from "../credentials/recognise.ts";
import { SECRET_MASK } from "../credentials/scrub.ts";
import { ISSUED_KEY } from "../credentials/shapes.ts";
import { isJsonObject, type Json, type JsonObject } from "../json.ts";
import { compilePattern } from "../search/regex.ts";
import { structured } from "./conventions/attributes.ts";
import type { RawSpan } from "./span.ts";

type Rules = Pick<TraceSettings, "masked_attributes" | "masked_patterns">;
type Replacer = (match: string, ...groups: (string | undefined)[]) => string;

/** Most names and texts hold none of these, and are then passed over without being taken apart. */
const NAME_HINT = /key|token|secret|pass|pwd|auth|cookie|cred|jwt|bearer|csrf|xsrf|hmac|otp|sig|assertion/i;
const TEXT_HINT = new RegExp(String.raw`${NAME_HINT.source}|basic |:\/\/[^\s/]{1,200}@|base64,`, "i");

const NUMERIC_SECRET = /(?:password|passcode|pwd|otp)$/i;

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^-]*(?:-----END [A-Z ]{0,30}PRIVATE KEY-----)?/g;
const WITH_SCHEME = /\b(?:Bearer|Basic) [\w.~+/=-]{8,}/g;
const URL_PASSWORD = /(?<=:\/\/[^\s/:@]{0,100}:)[^\s/@]{1,200}(?=@)/g;
/** `"name": "value"`, `'name': 'value'` and `name=value`, also in JSON that was cut short or is escaped. */
const NAMED_VALUE = /(?<![\w-])([\w-]{1,100})(?:\\?["']? ?[:=] ?\\?["']([^"'\\]{1,2000})|=([^\s&;"'<>\\]{1,2000}))/g;
/** As headers and YAML are written. The value has a digit, unlike the next word of a sentence. */
const NAMED_IN_LINE = /: (?<=([\w-]{1,100}): )(?:[A-Z][a-z]{2,9} )?(?=[^\s\d]{0,200}\d)([^\s,;"'<>\\]{6,2000})/g;
const QUERY_VALUE = /[?&]([\w.-]{1,100})=([^\s&#"'<>\\]+)/g;
/** An image or a recording, which would take most of a span's limit and which nothing here shows. */
const INLINE_FILE = /(?<=;base64,)[\w+/=-]{2000}[\w+/=-]*/g;

/** Masks credentials, and what the project names, in every text of a span. It serves one request. */
export function createMasker(rules: Rules): (span: RawSpan) => RawSpan {
  const patterns = rules.masked_patterns.map((source) => compilePattern(source));
  const names = rules.masked_attributes.map((name) => name.toLowerCase());
  const isNamed = remembered((name: string) => names.some((rule) => covers(rule, name.toLowerCase())));
  const isForCredentials = remembered(namesCredential);
  const isSecret = (name: string, value: string, where: "body" | "query"): boolean =>
    (names.length > 0 && isNamed(name)) || (isForCredentials(name) && isCredential({ where, name, value }));

  const named =
    (isKey: (name: string, value: string) => boolean): Replacer =>
    (pair, name, first, second) => {
      const value = String(first ?? second);
      return isKey(String(name), value) ? pair.slice(0, -value.length) + SECRET_MASK : pair;
    };
  // Each is tried only on a text that has one of its signs, which are far quicker to look for.
  const steps: [signs: string[], RegExp, Replacer][] = [
    [[";base64,"], INLINE_FILE, () => "[file]"],
    [["PRIVATE KEY"], PRIVATE_KEY, () => SECRET_MASK],
    [[""], ISSUED_KEY, () => SECRET_MASK],
    [["://"], URL_PASSWORD, () => SECRET_MASK],
    [["Bearer ", "Basic "], WITH_SCHEME, (value) => (/[\d+/=_]|[a-z][A-Z]/.test(value) ? SECRET_MASK : value)],
    [["=", ":"], NAMED_VALUE, named((name, value) => isSecret(name, value, "body"))],
    [[": "], NAMED_IN_LINE, named((name, value) => isSecret(name, value, "body"))],
    [
      ["="],
      QUERY_VALUE,
      named((name, value) => /^(?:key|sig|signature)$/i.test(name) || isSecret(name, value, "query")),
    ],
  ];

  function maskText(text: string): string {
    const isJson = /^\s*[[{]/.test(text);
    if (isJson && patterns.length + names.length === 0 && !mayHoldCredential(text)) return text;
    // JSON is masked value by value, so that it stays JSON and no escape hides a match.
    const parsed = structured(text) ?? text;
    if (typeof parsed === "string") return maskProse(text);
    const masked = maskValue(parsed, "");
    return masked === parsed ? text : JSON.stringify(masked);
  }

  function maskProse(text: string): string {
    let masked = text;
    for (const pattern of patterns) masked = pattern.replace(masked, SECRET_MASK);
    for (const [signs, pattern, replacer] of steps) {
      if (signs.some((sign) => masked.includes(sign))) masked = masked.replace(pattern, replacer);
    }
    return masked;
  }

  /** Returns the very same value if nothing in it is masked. */
  function maskValue(value: Json, name: string): Json {
    if (value !== null && names.length > 0 && isNamed(name)) return SECRET_MASK;
    if (typeof value === "string") return isSecret(name, value, "body") ? SECRET_MASK : maskText(value);
    if (typeof value === "number") {
      // A pattern such as `\d{4}` is not meant for counts of tokens.
      const isMatched =
        Number.isInteger(value) &&
        value >= 1e7 &&
        patterns.some((pattern) => pattern.replace(String(value), SECRET_MASK) !== String(value));
      return isMatched || NUMERIC_SECRET.test(name) ? SECRET_MASK : value;
    }
    if (Array.isArray(value)) {
      const items = value.map((item, index) => maskValue(maskPaired(item, nameBefore(value, index)), name));
      return items.every((item, index) => item === value[index]) ? value : items;
    }
    return isJsonObject(value) ? maskObject(value) : value;
  }

  /** For a value whose name stands beside it. */
  function maskPaired(value: Json, name: Json | undefined): Json {
    return typeof name === "string" && typeof value === "string" && isSecret(name, value, "body") ? SECRET_MASK : value;
  }

  function maskObject(object: JsonObject): JsonObject {
    let result = object;
    for (const key in object) {
      const given = object[key] ?? null;
      const masked = maskValue(key === "value" ? maskPaired(given, object.name ?? object.key) : given, key);
      if (masked === object[key]) continue;
      if (result === object) result = { ...object };
      result[key] = masked;
    }
    return result;
  }

  const maskResource = remembered(maskObject);
  return (span) => ({
    ...span,
    name: maskText(span.name),
    error: span.error && maskText(span.error),
    attributes: maskObject(span.attributes),
    events: span.events.map((event) => ({
      ...event,
      name: maskText(event.name),
      attributes: maskObject(event.attributes),
    })),
    resource: maskResource(span.resource),
  });
}

/** In a pair, as headers are listed, or after an option of a command line. */
function nameBefore(list: Json[], index: number): string | undefined {
  const name = list[index - 1];
  if (typeof name !== "string" || !/^[\w-]{1,100}$/.test(name)) return undefined;
  return list.length === 2 || name.startsWith("--") ? name.replace(/^--/, "") : undefined;
}

function mayHoldCredential(json: string): boolean {
  return TEXT_HINT.test(json) || json.replace(/\\[nrt]/g, " ").search(ISSUED_KEY) >= 0;
}

/** In a trace a session's id is a label, and so is most of what is called a key or a code. */
function namesCredential(name: string): boolean {
  if (!NAME_HINT.test(name)) return false;
  const kind = kindOfName(name);
  return kind === "credential" || (kind === "likely" && !/session.?id$/i.test(name));
}

/** `email` covers `email`, `user.email` and `email.domain`: any name that has it between dots. */
function covers(rule: string, name: string): boolean {
  return `.${name}.`.includes(`.${rule}.`);
}

function remembered<Key, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, work(key))).get(key) as Value;
}
