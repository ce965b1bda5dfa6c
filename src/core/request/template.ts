import { textOf, type Value } from "../exact-json.ts";
import { isPlaceholder, type Placeholder, type Segment } from "./placeholders.ts";

/** Writes a value for one destination, or throws if it cannot go there. */
export type Encoder = (value: Value, placeholder: Placeholder) => string;

export interface Slot {
  placeholder: Placeholder;
  encode: Encoder;
}

/** Parsed once, with the escaping of each placeholder settled, so that filling it is concatenation. */
export type Template = (string | Slot)[];

export type Lookup = (placeholder: Placeholder) => Value;

/** One pass: what a value holds is never read as a placeholder. */
export function fill(template: Template, lookup: Lookup): string {
  let text = "";
  for (const part of template)
    text += typeof part === "string" ? part : part.encode(lookup(part.placeholder), part.placeholder);
  return text;
}

export function templateOf(segments: Segment[], encode: Encoder): Template {
  return segments.map((segment) => (isPlaceholder(segment) ? { placeholder: segment, encode } : segment));
}

export function slotsOf(template: Template): Slot[] {
  return template.filter((part) => typeof part !== "string");
}

/** A value inside longer text. An empty cell adds nothing. */
export function plainText(value: Value): string {
  return value === null ? "" : textOf(value);
}

export function percentEncoded(value: Value): string {
  return encodeURIComponent(plainText(value).toWellFormed());
}
