import { assertShallow, type Json } from "./json.ts";
import { LIMITS } from "./limits.ts";

/** A number whose digits a JavaScript number would change, such as a 20-digit id or `1.50`. */
export class ExactNumber {
  readonly digits: string;

  constructor(digits: string) {
    this.digits = digits;
  }

  toJSON(): unknown {
    return (JSON as JSON & { rawJSON(text: string): unknown }).rawJSON(this.digits);
  }
}

/** JSON in which every number keeps its digits. */
export type Value = string | number | boolean | null | ExactNumber | Value[] | Fields;
export interface Fields {
  [key: string]: Value;
}

export function isFields(value: Value | undefined): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);
}

/** An own field only: `constructor` is a name like any other. */
export function fieldOf(value: Value | undefined, name: string): Value | undefined {
  return isFields(value) && Object.hasOwn(value, name) ? value[name] : undefined;
}

export function exactNumber(digits: string): number | ExactNumber {
  const number = Number(digits);
  return String(number) === digits ? number : new ExactNumber(digits);
}

export function numberOf(value: Value | undefined): number | null {
  if (value instanceof ExactNumber) return Number(value.digits);
  return typeof value === "number" ? value : null;
}

/** Finds every number that may not print as it was written, so that other bodies skip the slower second parse. */
const MAY_LOSE_DIGITS = /(?:^|[:,[])\s*(?:-0|-?(?:[\d.]{16}|0\.0{6}|\d+\.\d*0(?!\d)|[\d.]+[eE]))/;

/** Throws `SyntaxError`, or `nested_too_deeply`. */
export function parseExact(text: string, subject = "The response"): Value {
  const value: Value = JSON.parse(text);
  // Each level takes two characters.
  if (text.length > 2 * LIMITS.nesting) assertShallow(value, subject);
  if (!MAY_LOSE_DIGITS.test(text)) return value;
  return JSON.parse(text, (_key: string, item: unknown, context?: { source?: string }) =>
    typeof item === "number" && context?.source ? exactNumber(context.source) : item,
  );
}

/** `undefined` when the text is not JSON. */
export function tryParseExact(text: string): Value | undefined {
  // Most text that is not JSON is told by its first character, which spares an exception for each streamed word.
  if (!/^\s*(?:[[{"\d-]|true|false|null)/.test(text)) return undefined;
  try {
    return parseExact(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Text stays as it is; anything else becomes its JSON. */
export function textOf(value: Value): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Whether a double would change the value of the number that is written here. Cases' hashes depend on it. */
export function losesDigits(written: string): boolean {
  if (!/[\d.]{16}|\d[eE][+-]?\d{3}/.test(written)) return false;
  const value = Number(written);
  if (/^-?\d+$/.test(written)) return !Number.isSafeInteger(value) && String(value) !== written;
  const { length } = written.replace(/^[-0.]+|[eE].*|\./g, "");
  // Seventeen digits are what programs print for a double; more than that were put there on purpose.
  return !Number.isFinite(value) || length > (value === 0 ? 0 : 17);
}

/** For storage, where numbers are doubles: one that would lose digits becomes text. */
export function toJson(value: Value, keepsText = losesDigits): Json {
  if (value instanceof ExactNumber) return keepsText(value.digits) ? value.digits : Number(value.digits);
  if (Array.isArray(value)) return value.map((item) => toJson(item, keepsText));
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, toJson(item, keepsText)]));
}
