import { fieldOf, textOf, type Value } from "../exact-json.ts";

const ERROR_MARKER = /^\s*(?:\[ERROR(?:\]|(?=:))|<\|?ERROR\|?>|__ERROR__):?\s*/i;

/** The words of an error that an endpoint reported, as text or as an object. */
export function errorText(error: Value): string {
  const message = [fieldOf(error, "message"), fieldOf(fieldOf(error, "error"), "message")].find(Boolean);
  return textOf(message ?? error ?? "") || "no reason was given.";
}

/** The reason, if plain text begins with a marker such as `[ERROR]`. */
export function markedError(text: string): string | undefined {
  return ERROR_MARKER.test(text) ? text.replace(ERROR_MARKER, "") : undefined;
}
