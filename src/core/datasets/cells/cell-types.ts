import type { ColumnType } from "../../contracts/dataset.ts";
import { AppError } from "../../errors.ts";
import { parseExact, toJson } from "../../exact-json.ts";
import { asText, isJsonObject, type Json } from "../../json.ts";
import { badCell } from "./cell-error.ts";
import { jsonOfPython } from "./python-literal.ts";
import { type NumberStyle, readNumber } from "./written-number.ts";

// Spreadsheets save TRUE and FALSE in the language of their menus.
const TRUE_WORDS = "true t yes y 1 x on wahr ja vrai oui verdadero sí si vero verdadeiro sim waar".split(" ");
const FALSE_WORDS = "false f no n 0 off falsch nein faux non falso não onwaar nee".split(" ");

export function isBlank(cell: Json | undefined): boolean {
  return cell === undefined || cell === null || (typeof cell === "string" && cell.trim() === "");
}

/** A cell as its column's type. Converting it again changes nothing, except that text is parsed as JSON. */
export function convertCell(cell: Json, type: ColumnType, style: NumberStyle): Json {
  if (type === "text") return cell === null ? null : asText(cell);
  if (isBlank(cell)) return null;
  switch (type) {
    case "number":
      return typeof cell === "number" ? cell : readNumber(asText(cell), style);
    case "boolean":
      return toBoolean(cell);
    case "list":
      return toList(cell);
    case "json":
      return typeof cell === "string" ? fromJsonText(cell, "is not JSON. Text needs double quotes around it.") : cell;
    case "file":
      return toDocumentList(cell);
  }
}

export function toBoolean(cell: Json): boolean {
  const word = asText(cell).trim().toLowerCase();
  if (TRUE_WORDS.includes(word)) return true;
  if (FALSE_WORDS.includes(word)) return false;
  throw badCell(cell, "is neither true nor false. Write true, false, yes, no, 1 or 0.");
}

/** `fromPlainText` reads text that makes no attempt at being a JSON array. */
export function toList(cell: Json, fromPlainText?: (text: string) => Json[]): Json[] {
  const problem = 'is not a list. Write a JSON array with straight double quotes, such as ["one", "two"].';
  if (Array.isArray(cell)) return cell;
  if (typeof cell === "string" && looksLikeArray(cell)) return fromJsonText(cell, problem) as Json[];
  if (!fromPlainText) throw badCell(cell, problem);
  return isJsonObject(cell) ? [cell] : fromPlainText(asText(cell));
}

export function splitOnCommas(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

/** A passage may well start with a citation: `[1] Refunds take a week`. */
function looksLikeArray(text: string): boolean {
  const trimmed = text.trim();
  return trimmed.startsWith("[") && !/^\[(?!\s*['“‘])[^[\]{"]*\]\s*[^\s,]/.test(trimmed);
}

function fromJsonText(text: string, problem: string): Json {
  const value = structureIn(text);
  if (value === undefined) throw badCell(text, problem);
  return value;
}

/** The value that a cell spells as JSON or as Python, if any. */
export function structureIn(text: string): Json | undefined {
  for (const respell of [String, jsonOfPython]) {
    try {
      return toJson(parseExact(respell(text.trim()), "The value"));
    } catch (error) {
      if (error instanceof AppError) throw error;
    }
  }
  return undefined;
}

function toDocumentList(cell: Json): Json {
  const items = toList(cell, (name) => [name.trim()]);
  const namesDocument = (item: Json): boolean => typeof (isJsonObject(item) ? item.id : item) === "string";
  if (!items.every(namesDocument)) throw badCell(cell, "is neither a document's name nor a list of names.");
  return items.length > 0 ? items : null;
}
