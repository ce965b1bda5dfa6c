import { fieldOf, textOf, type Value } from "../exact-json.ts";

/** The words of an error that an endpoint reported, as text or as an object. */
export function errorText(error: Value): string {
  const message = [fieldOf(error, "message"), fieldOf(fieldOf(error, "error"), "message")].find(Boolean);
  return textOf(message ?? error ?? "") || "no reason was given.";
}
