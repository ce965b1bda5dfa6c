import { type Options, Parser } from "csv-parse";
import type { ReadOptions } from "../../contracts/dataset.ts";
import { AppError, invalid, tooLarge } from "../../errors.ts";
import { formatMegabytes, LIMITS } from "../../limits.ts";
import { isBlank } from "../cells/cell-types.ts";
import { unguardFormula } from "../cells/formula-guard.ts";
import { type Dialect, findDialect, LENIENT_CSV } from "./dialect.ts";
import type { GridRow } from "./header.ts";
import type { Source } from "./source.ts";
import { tableRows } from "./table.ts";

const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*(?:\r\n|\n|\r)/i;
/** Doubled quotes can make a row twice as long as its case. */
const LONGEST_ROW = LIMITS.caseBytes * 2;
/** Spreadsheets save blank rows down to their very last one. */
const MOST_ROWS = 1_100_000;

export function openDelimited(
  text: AsyncIterable<string>,
  sample: string,
  options: ReadOptions & { hasByteOrderMark: boolean },
): Source {
  const [separatorLine = "", declared] = SEPARATOR_LINE.exec(sample) ?? [];
  const start = sample.slice(separatorLine.length);
  const dialect = findDialect(start, options, options.delimiter ?? declared);
  // Only our own exports, as written or as Excel saves them again, have apostrophes that are not part of the text.
  const isExport = /^"id"[,\t\r]/.test(start) || (options.hasByteOrderMark && /^id[,;\t]/.test(start));
  const warnings: string[] = [];
  const grid = gridRows(withoutStart(text, separatorLine.length), dialect, isExport);
  return {
    format: dialect.delimiter === "\t" ? "tsv" : "csv",
    unit: "Row",
    batches: tableRows(grid, options, warnings),
    warnings,
    pointMayGroup: dialect.delimiter === ";",
  };
}

async function* withoutStart(text: AsyncIterable<string>, length: number): AsyncGenerator<string> {
  let left = length;
  for await (const piece of text) {
    yield piece.slice(left);
    left = Math.max(left - piece.length, 0);
  }
}

async function* gridRows(text: AsyncIterable<string>, dialect: Dialect, isExport: boolean): AsyncGenerator<GridRow[]> {
  const rows: GridRow[] = [];
  let records = 0;
  let sinceLastRow = 0;
  const nextRow = (): number => records + parser.info.empty_lines + 1;
  const onRecord = ({ record, raw }: { record: string[]; raw: string }): null => {
    const number = nextRow();
    if (record.some((cell) => swallowedRows(cell, raw))) throw unclosedQuote(number);
    if (!record.every(isBlank)) rows.push({ number, cells: isExport ? record.map(unguardFormula) : record });
    records += 1;
    sinceLastRow = 0;
    return null;
  };
  const parser: Parser = new Parser({
    ...LENIENT_CSV,
    delimiter: dialect.spaceAfterDelimiter ? [`${dialect.delimiter} `, dialect.delimiter] : dialect.delimiter,
    skip_empty_lines: true,
    raw: true,
    on_record: onRecord as unknown as Options["on_record"],
  });
  // Faults arrive through the callbacks below.
  parser.on("error", () => {});
  const feed = async (send: (done: (error?: Error | null) => void) => void): Promise<GridRow[]> => {
    const error = await new Promise<Error | null | undefined>(send);
    if (error) throw error instanceof AppError ? error : unclosedQuote(nextRow());
    return rows.splice(0);
  };
  for await (const piece of text) {
    sinceLastRow += piece.length;
    if (piece !== "") yield await feed((done) => parser.write(piece, done));
    if (nextRow() > MOST_ROWS) throw tooManyRows();
    if (sinceLastRow > LONGEST_ROW) throw rowTooLong(nextRow());
  }
  yield await feed((done) => parser.end(done));
}

/** `"Stop" she said` is read as typed. Across lines, such a cell is a quote left open, which took the next rows in. */
function swallowedRows(cell: string, raw: string): boolean {
  return cell.startsWith('"') && /[\r\n]/.test(cell) && !raw.includes(`"${cell.replaceAll('"', '""')}"`);
}

function unclosedQuote(row: number): Error {
  const fix = 'Close it, and write a quote inside a quoted cell twice ("").';
  return invalid("unclosed_quote", `Row ${row}: a cell opens a double quote and does not close it. ${fix}`);
}

function rowTooLong(row: number): Error {
  const limit = formatMegabytes(LIMITS.caseBytes);
  return tooLarge("case_too_large", `Row ${row}: The case is over the limit of ${limit}, or a quote is left open.`);
}

function tooManyRows(): Error {
  return tooLarge("too_many_rows", `The file has over ${MOST_ROWS.toLocaleString("en")} rows. Remove the blank ones.`);
}
