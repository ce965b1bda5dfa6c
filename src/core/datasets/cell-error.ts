import { type AppError, invalid } from "../errors.ts";
import { asText, type Json } from "../json.ts";

const SHOWN_LENGTH = 60;

export function quoted(value: Json): string {
  const text = asText(value);
  return JSON.stringify(text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text);
}

/** Says what is wrong with a value. Whoever knows its row and column puts them in front. */
export function badCell(value: Json, problem: string): AppError {
  return invalid("invalid_cell", `${quoted(value)} ${problem}`);
}
