import { assertShallow, type Json } from "../json.ts";
import { LIMITS } from "../limits.ts";

const MAY_LOSE_DIGITS = /[\d.]{16}|\d[eE][+-]?\d{3}/;

/** Whether a double would change the number that is written here. */
export function losesDigits(written: string): boolean {
  if (!MAY_LOSE_DIGITS.test(written)) return false;
  const value = Number(written);
  if (/^-?\d+$/.test(written)) return !Number.isSafeInteger(value) && String(value) !== written;
  // Seventeen digits are what programs print for a double; more than that were put there on purpose.
  return !Number.isFinite(value) || written.replace(/^[-0.]+|[eE].*|\./g, "").length > 17;
}

/** Parses JSON, keeping as text each number that `keepsText` picks: by default, those that would lose digits. */
export function parseExactJson(text: string, keepsText?: (written: string) => boolean): Json {
  const value: Json = JSON.parse(text);
  if (text.length > LIMITS.nesting * 2) assertShallow(value, "The value");
  if (!keepsText && !MAY_LOSE_DIGITS.test(text)) return value;
  return JSON.parse(text, (_key: string, item: Json, context?: { source?: string }) => {
    const written = typeof item === "number" ? context?.source : undefined;
    return written !== undefined && (keepsText ?? losesDigits)(written) ? written : item;
  });
}
