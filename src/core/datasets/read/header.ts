import type { ReadOptions } from "../../contracts/dataset.ts";
import type { Json } from "../../json.ts";
import { isBlank } from "../cells/cell-types.ts";
import { columnKey, fieldNamed, splitHeader } from "../columns/columns.ts";
import { likelyField } from "../columns/likely-field.ts";

/** A row that is not blank, with the number that a spreadsheet shows beside it. */
export interface GridRow {
  number: number;
  cells: (Json | undefined)[];
  /** By column, the merged ranges that the row is part of. */
  merges?: ({ top: number; left: number; value?: Json } | undefined)[];
}

export interface Header extends GridRow {
  /** How many of its cells name a known, mapped or typed column. */
  known: number;
  filled: number;
}

/** How many rows are looked at to find the header. */
export const HEADER_SEARCH_ROWS = 30;
const LONGEST_HEADER_CELL = 250;
const MOST_TITLES = 4;
const DATE = /\b(?:19|20)\d\d\b|\b\d{1,2}[./]\d{1,2}[./]\d\d\b/;

/** Tells the header from titles, notes and other rows above it. */
export function findHeader(rows: GridRow[], options: ReadOptions): Header | undefined {
  const wanted = new Set([...Object.values(options.columns ?? {}), ...Object.keys(options.types ?? {})].map(columnKey));
  const isKnown = (cell: Json | undefined): boolean => {
    if (typeof cell !== "string" || cell.length > LONGEST_HEADER_CELL || isBlank(cell)) return false;
    const { name } = splitHeader(cell);
    return fieldNamed(name) !== undefined || wanted.has(columnKey(name));
  };
  const measure = (row: GridRow): Header => ({
    ...row,
    known: row.cells.filter(isKnown).length,
    filled: row.cells.filter((cell) => !isBlank(cell)).length,
  });
  if (options.header_row) return rows.filter((row) => row.number === options.header_row).map(measure)[0];
  const candidates = rows.slice(0, HEADER_SEARCH_ROWS).map(measure);
  const byShape = headerByShape(candidates);
  const byNames = headerByNames(candidates);
  return byNames ?? (byShape && (headerBelowTitles(candidates.slice(candidates.indexOf(byShape))) ?? byShape));
}

/** A case's cell may say "question" too, so a known name only counts below rows that cannot be the header. */
function headerByNames(rows: Header[]): Header | undefined {
  let best: Header | undefined;
  for (const [index, row] of rows.entries()) {
    if (row.known <= (best?.known ?? 0) || (best && best.filled >= row.filled)) continue;
    const above = rows.slice(0, index);
    const followsGap = row.number > (above.at(-1)?.number ?? 0) + 1;
    const isWidest = above.every((other) => other.filled < row.filled);
    const followsNotes = row.filled === 1 && (index === 1 || above.every(isNote));
    if (row.known > 1 || isWidest || followsGap || followsNotes) best = row;
  }
  return best;
}

/** As exports start: `# Source: …` or `Exported: …`. */
function isNote({ cells: [first] }: GridRow): boolean {
  return typeof first === "string" && /^(?:#|[^:]{1,40}:\s)/.test(first);
}

/** With no name to go by, a title is a lone cell above rows that have several. */
function headerByShape(rows: Header[]): Header | undefined {
  const first = rows.findIndex((row) => row.filled > 1);
  const below = rows.slice(first + 1);
  const isTable = first >= 0 && below.filter((row) => row.filled > 1).length * 2 > below.length;
  return rows[isTable ? first : 0];
}

/**
 * A title may be as wide as its table, and only its words then tell it from the header: it is a phrase, and the row
 * below it names a question's column. Where that row's names are all new to us, it takes a date or a gap as well.
 */
function headerBelowTitles(rows: Header[]): Header | undefined {
  for (const [index, row] of rows.slice(1, MOST_TITLES + 1).entries()) {
    const title = rows[index] as Header;
    const [phrase, below] = [textsOf(title), rows.slice(index + 2)];
    const isDated = phrase.some((text) => DATE.test(text));
    const isSetOff = row.number > title.number + 1 && below[0]?.number === row.number + 1;
    const isPhrase = phrase.some((text) => /\s/.test(text)) && !phrase.some((text) => /[?？]$/.test(text));
    if (phrase.some(likelyField) || !(isPhrase || isDated || isSetOff)) return undefined;
    if (!holdsNames(row) || row.filled < (below[0]?.filled ?? Number.POSITIVE_INFINITY)) continue;
    if (row.known > 0 || textsOf(row).some((text) => likelyField(text) === "input")) return row;
    if (isPhrase && (isDated || isSetOff) && below.filter(holdsNames).length * 2 < below.length) return row;
  }
  return undefined;
}

function textsOf({ cells }: GridRow): string[] {
  return cells.filter((cell) => !isBlank(cell)).map((cell) => String(cell).trim());
}

/** A few words in each cell, with no sentence, figure or date among them. */
export function holdsNames(row: GridRow): boolean {
  const isName = (text: string): boolean =>
    /^[\p{L}#_][^?!？。]{0,40}$/u.test(text) &&
    !text.endsWith(".") &&
    text.split(/\s+/).length <= 4 &&
    !DATE.test(text);
  return textsOf(row).every(isName);
}
