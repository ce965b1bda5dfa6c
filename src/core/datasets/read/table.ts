import type { ReadOptions } from "../../contracts/dataset.ts";
import { invalid, tooLarge } from "../../errors.ts";
import { asText, type Json } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import { quoted } from "../cells/cell-error.ts";
import { isBlank } from "../cells/cell-types.ts";
import { findHeader, type GridRow, HEADER_SEARCH_ROWS } from "./header.ts";
import { lengthOf, peek } from "./peek.ts";
import type { SourceRow } from "./source.ts";
import { looksLikeTotals, settleTotals } from "./totals.ts";

/** Turns the rows of a sheet or of delimited text into named cells. */
export async function* tableRows(
  grid: AsyncIterable<GridRow[]>,
  options: ReadOptions,
  warnings: string[],
): AsyncGenerator<SourceRow[]> {
  const { head, whole } = await peek(grid, lengthOf(Math.max(HEADER_SEARCH_ROWS, options.header_row ?? 0)));
  const top = head.flat();
  const header = findHeader(top, options);
  if (!header && options.header_row) {
    throw invalid("no_header", `Row ${options.header_row} is empty, so it cannot be the header. Correct header_row.`);
  }
  if (!header) return;
  if (header.filled > LIMITS.columns) {
    const count = `Row ${header.number} has ${header.filled} columns`;
    throw tooLarge("too_many_columns", `${count}, which is over the limit of ${LIMITS.columns} columns. Remove some.`);
  }
  if (top[0]?.number !== header.number && !options.header_row) {
    warnings.push(
      `Row ${header.number} is taken as the header and what is above it is left out. If not, choose the header row (header_row).`,
    );
  }
  const named = header.cells.flatMap((cell, index) => (isBlank(cell) ? [] : [index]));
  const headers = named.map((index) => asText(header.cells[index] ?? ""));
  const checkUnnamed = unnamedCellCheck(header, named, warnings);
  const isHeaderAgain = repeatedHeaderTest(header, named, warnings);
  // A row that looks like totals waits to see whether it is the last.
  let last: SourceRow | undefined;
  let count = 0;
  let ending: GridRow[] = [];
  for await (const rows of whole) {
    const below = rows.filter((row) => row.number > header.number && !isHeaderAgain(row));
    below.forEach(checkUnnamed);
    count += below.length;
    ending = [...ending, ...below.slice(-2)].slice(-2);
    const batch: SourceRow[] = below.map((row) => ({
      place: row.number,
      headers,
      cells: named.map((index) => row.cells[index] ?? mergedValue(row, index, header)),
    }));
    if (last) batch.unshift(last);
    last = looksLikeTotals(batch.at(-1)) ? batch.pop() : undefined;
    yield batch;
  }
  if (last) yield count > 1 ? settleTotals(last, options, warnings) : [last];
  warnings.push(...footnoteWarnings(ending));
  if (count === 0) {
    const names = headers.slice(0, 5).map(quoted).join(", ") + (headers.length > 5 ? ", …" : "");
    throw invalid("no_cases", `Row ${header.number} is the header (${names}), and there are no cases below it.`);
  }
}

/** The header's and the titles' merges say nothing of a case, and a heading across the table is not also its answer. */
function mergedValue({ merges, cells }: GridRow, column: number, header: GridRow): Json | undefined {
  const merge = merges?.[column];
  if (!merge || merge.top <= header.number) return undefined;
  const isHeading = column !== merge.left && cells.every((cell, index) => index === merge.left || isBlank(cell));
  return isHeading ? undefined : merge.value;
}

/** A lone cell below a gap may be "Exported on …", or a question whose answer has not been written yet. */
function footnoteWarnings([before, last]: GridRow[]): string[] {
  const filled = (row: GridRow): number => row.cells.filter((cell) => !isBlank(cell)).length;
  if (!before || !last || last.number === before.number + 1 || filled(last) > 1 || filled(before) === 1) return [];
  return [`Row ${last.number} looks like a note below the table, but is kept as a case. Remove it if it is not one.`];
}

/** Files that were joined, and reports printed by the page, repeat their header. */
function repeatedHeaderTest(header: GridRow, named: number[], warnings: string[]): (row: GridRow) => boolean {
  let warned = false;
  return (row) => {
    if (named.length < 2 || named.some((index) => row.cells[index] !== header.cells[index])) return false;
    if (!warned) warnings.push(`Row ${row.number} repeats the header, so it is left out, as is any other that does.`);
    warned = true;
    return true;
  };
}

/** Data frames write their row numbers in a nameless first column. Any other nameless cell is text about to be lost. */
function unnamedCellCheck(header: GridRow, named: number[], warnings: string[]): (row: GridRow) => void {
  const isNamed = new Set(named);
  let warned = false;
  return (row) => {
    row.cells.forEach((cell, index) => {
      if (isNamed.has(index) || isBlank(cell)) return;
      if (index === 0 && /^\d+$/.test(asText(cell ?? ""))) {
        if (!warned) warnings.push("The first column has no name and holds only numbers, so it is left out.");
        warned = true;
        return;
      }
      const problem = `Row ${row.number}, column ${index + 1}: ${quoted(cell ?? "")} has no column name above it`;
      const fix = "Name the column or, if the text belongs to the cell before it, put that cell in double quotes.";
      throw invalid("unnamed_column", `${problem} in row ${header.number}. ${fix}`);
    });
  };
}
