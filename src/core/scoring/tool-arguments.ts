import type { ExpectedToolCall, ToolCall } from "../contracts/case.ts";
import { losesDigits, toJson, tryParseExact } from "../exact-json.ts";
import { canonicalJson, isJsonObject, type Json } from "../json.ts";
import { plainForm } from "./text/comparison.ts";
import { linkTargetsOf } from "./text/markdown.ts";
import { parseNumber } from "./text/numbers.ts";

/** What other tools call a call's arguments, in lower case and without underscores. */
const ARGUMENT_KEY = /^(?:tool|function)?(?:arguments|args|kwargs|inputs?|(?:input)?param(?:eter)?s)$/;
/** These describe a call, and ask nothing of the system. */
const DESCRIPTIVE_KEY = /^(?:(?:tool)?(?:call)?id|type|description|reasoning|output|result)$/;
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;

export interface ExpectedCall extends ToolCall {
  unchecked: string[];
  unknown: string[];
}

/** Accounts for every key of an expected tool. A case keeps them as they were written, so that its hash stays. */
export function readExpectedCall({ name, arguments: given, ...others }: ExpectedToolCall): ExpectedCall {
  const call: ExpectedCall = { name, arguments: given, unchecked: [], unknown: [] };
  for (const [key, value] of Object.entries(others)) {
    if (value === null) continue;
    const word = key.toLowerCase().replace(/[\s_-]/g, "");
    if (ARGUMENT_KEY.test(word) && (call.arguments ?? null) === null) call.arguments = value as Json;
    else (DESCRIPTIVE_KEY.test(word) ? call.unchecked : call.unknown).push(key);
  }
  return call;
}

/** The same text for equal arguments, or `null` where they are not known. */
export function argumentsKey(given: Json | undefined, literal = false): string | null {
  const value = typeof given === "string" ? fromText(given) : given;
  return value === undefined || value === null ? null : canonicalJson(comparableValue(value, literal));
}

/** Several providers send arguments as JSON text, which is empty for a call that has none. */
function fromText(text: string): Json {
  if (text.trim() === "") return {};
  const parsed = tryParseExact(text);
  return parsed === undefined ? text : toJson(parsed);
}

function comparableValue(value: Json, literal: boolean): Json {
  if (Array.isArray(value)) return value.map((item) => comparableValue(item, literal));
  if (isJsonObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, comparableValue(item, literal)]));
  }
  if (typeof value !== "string") return value;
  if (isLongNumber(value)) return losesDigits(value) ? (parseNumber(value)?.exact ?? value) : Number(value);
  // A text of marks alone, such as a separator, is meant as it is.
  if (literal || !/[\p{L}\p{N}]/u.test(value)) return value;
  return [plainForm(value, true).trim(), ...linkTargetsOf(value)].join("\n");
}

/** A number that a double would change is stored as text. Answers from release 0.1.0 hold 17-digit fractions so too. */
function isLongNumber(text: string): boolean {
  return JSON_NUMBER.test(text) && (losesDigits(text) || (text.includes(".") && text.length > 16));
}
