import type { Options } from "csv-parse";
import { parse } from "csv-parse/sync";
import type { ReadOptions } from "../../contracts/dataset.ts";
import { invalid } from "../../errors.ts";
import { isBlank } from "../cells/cell-types.ts";
import { listNames } from "../columns/columns.ts";
import { findHeader, type GridRow, HEADER_SEARCH_ROWS, type Header } from "./header.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** For a file of one column, where a comma is part of the text. */
const NO_DELIMITER = "\u001F\u001F\u001F";

export const LENIENT_CSV = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
} satisfies Options;

export interface Dialect {
  delimiter: string;
  /** Typed by hand, as `input, expected`. */
  spaceAfterDelimiter: boolean;
}

interface Reading {
  delimiter: string;
  header: Header | undefined;
  /** Compared from left to right; more is better. */
  merits: number[];
}

/** The delimiter is the one under which the start of the file is most like a table. */
export function findDialect(sample: string, options: ReadOptions, stated: string | undefined): Dialect {
  const readings = (stated ? [stated] : DELIMITERS).map((delimiter) => read(sample, delimiter, options));
  const [best, second] = readings.sort(byMerit) as [Reading, Reading?];
  const cells = (best.header?.cells ?? []) as string[];
  if (cells.length <= 1) return { delimiter: stated ?? NO_DELIMITER, spaceAfterDelimiter: false };
  if (second && byMerit(best, second) === 0) {
    const candidates = listNames([best.delimiter, second.delimiter], " or ");
    throw invalid("ambiguous_delimiter", `The columns could be separated by ${candidates}. Set delimiter to one.`);
  }
  const isPadded = cells.slice(1).every((cell) => cell.startsWith(" ") || cell === "") && !cells[0]?.startsWith(" ");
  return { delimiter: best.delimiter, spaceAfterDelimiter: isPadded && best.header?.filled !== 1 };
}

function read(sample: string, delimiter: string, options: ReadOptions): Reading {
  const to = (options.header_row ?? 0) + HEADER_SEARCH_ROWS * 4;
  const records: string[][] = parse(sample, { ...LENIENT_CSV, delimiter, to, skip_records_with_error: true });
  const rows = records
    .map((cells, index): GridRow => ({ number: index + 1, cells }))
    .filter((row) => !row.cells.every(isBlank));
  const header = findHeader(rows, options);
  if (!header) return { delimiter, header, merits: [-1, 0, 0, 0, 0, 0] };
  const width = header.cells.length;
  const fitting = rows.filter((row) => row.number >= header.number && row.cells.length === width).length;
  const isNamedByFormat = options.format === "tsv" && delimiter === "\t";
  const merits = [header.known, Number(width > 1), Number(isNamedByFormat), fitting, -header.number, width];
  return { delimiter, header, merits };
}

function byMerit(first: Reading, second: Reading): number {
  return second.merits.map((merit, index) => merit - (first.merits[index] ?? 0)).find(Boolean) ?? 0;
}
