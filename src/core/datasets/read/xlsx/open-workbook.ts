import type { ReadOptions } from "../../../contracts/dataset.ts";
import { AppError, invalid, tooLarge } from "../../../errors.ts";
import { formatMegabytes, LIMITS } from "../../../limits.ts";
import { findColumn, listNames } from "../../columns/columns.ts";
import { findHeader, HEADER_SEARCH_ROWS } from "../header.ts";
import { lengthOf, peek } from "../peek.ts";
import type { Source } from "../source.ts";
import { tableRows } from "../table.ts";
import { withMerges } from "./merged-cells.ts";
import { sheetRows } from "./sheet-rows.ts";
import { type Pause, readWorkbook, type Sheet, type Workbook } from "./workbook.ts";

const MOST_SHEETS_SEARCHED = 20;

/**
 * A zip's directory is at its end, so the packed file is held whole. Its sheets are unpacked as a stream.
 * `read-excel-file` 9.3 holds them whole, and overflows a heap of a Worker's 128 MB at 250,000 rows of four cells.
 */
export async function openWorkbook(
  bytes: AsyncIterable<Uint8Array>,
  options: ReadOptions,
  pause: Pause,
): Promise<Source> {
  const workbook = await readWorkbook(await collect(bytes), pause);
  const sheets = workbook.sheets.map((sheet) => sheet.name);
  const sheet = options.sheet
    ? workbook.sheets[findColumn(sheets, options.sheet)]
    : await chooseSheet(workbook, options);
  if (!sheet)
    throw invalid("missing_sheet", `There is no sheet "${options.sheet}". The sheets are ${listNames(sheets)}.`);
  const hadChoice = sheets.length > 1 && !options.sheet;
  const warnings = hadChoice
    ? [`Of ${sheets.length} sheets, "${sheet.name}" was read. Set sheet to read another.`]
    : [];
  const batches = tableRows(withMerges(sheetRows(workbook, sheet), sheet.part, pause), options, warnings);
  return { format: "xlsx", unit: "Row", batches, warnings, sheets };
}

async function collect(bytes: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of bytes) {
    length += chunk.length;
    if (length > LIMITS.spreadsheetBytes) {
      const limit = formatMegabytes(LIMITS.spreadsheetBytes);
      throw tooLarge("workbook_too_large", `The workbook is over the limit of ${limit}. Save the sheet as CSV.`);
    }
    chunks.push(chunk);
  }
  const archive = new Uint8Array(length);
  for (const chunk of chunks.reverse()) {
    length -= chunk.length;
    archive.set(chunk, length);
  }
  return archive;
}

/** The active sheet, then the others in order: the first with a known column, as any may be notes; else a table. */
async function chooseSheet(workbook: Workbook, options: ReadOptions): Promise<Sheet | undefined> {
  const visible = workbook.sheets
    .filter((sheet) => !sheet.isHidden)
    .sort((one, other) => Number(other.isActive) - Number(one.isActive))
    .slice(0, MOST_SHEETS_SEARCHED);
  if (visible.length <= 1) return visible[0] ?? workbook.sheets[0];
  let firstTable: Sheet | undefined;
  for (const sheet of visible) {
    try {
      const rows = (await peek(sheetRows(workbook, sheet), lengthOf(HEADER_SEARCH_ROWS))).head.flat();
      const header = findHeader(rows, options);
      if (!header || header.number === rows.at(-1)?.number) continue;
      if (header.known > 0) return sheet;
      firstTable ??= sheet;
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      // It may be the one that was meant, and then the user must hear of its fault.
      return sheet;
    }
  }
  return firstTable ?? visible[0];
}
