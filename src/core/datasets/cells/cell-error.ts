import { type AppError, invalid } from "../../errors.ts";
import { asText, type Json } from "../../json.ts";
import { shortened } from "../../text.ts";

const SHOWN_LENGTH = 60;

export function quoted(value: Json): string {
  return JSON.stringify(shortened(asText(value), SHOWN_LENGTH));
}

/** Says what is wrong with a value. Whoever knows its row and column puts them in front. */
export function badCell(value: Json, problem: string): AppError {
  return invalid("invalid_cell", `${quoted(value)} ${problem}`);
}
