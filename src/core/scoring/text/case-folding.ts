import { NOT_ASCII } from "./typography.ts";

/** Composes accents, so that the two encodings of "é" are equal. */
export function comparable(text: string, caseSensitive: boolean): string {
  if (!NOT_ASCII.test(text)) return caseSensitive ? text : text.toLowerCase();
  // By way of upper case, "ß" meets "SS". Lower case then writes sigma by its place in the word, which is undone.
  const cased = caseSensitive ? text : text.toUpperCase().toLowerCase().replaceAll("ς", "σ");
  return cased.normalize("NFC");
}
