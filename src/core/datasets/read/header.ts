import type { ReadOptions } from "../../contracts/dataset.ts";
import type { Json } from "../../json.ts";
import { isBlank } from "../cell-types.ts";
import { columnKey, fieldNamed, splitHeader } from "../columns.ts";

/** A row that is not blank, with the number that a spreadsheet shows beside it. */
export interface GridRow {
  number: number;
  cells: (Json | undefined)[];
}

export interface Header extends GridRow {
  /** How many of its cells name a known, mapped or typed column. */
  known: number;
  filled: number;
}

/** How many rows are looked at to find the header. */
export const HEADER_SEARCH_ROWS = 30;
const LONGEST_HEADER_CELL = 250;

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
  return headerByNames(candidates) ?? headerByShape(candidates);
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
