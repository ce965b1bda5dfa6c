import { invalid, tooLarge } from "../../../errors.ts";
import type { Json } from "../../../json.ts";
import { formatMegabytes, LIMITS } from "../../../limits.ts";
import { isBlank } from "../../cells/cell-types.ts";
import type { GridRow } from "../header.ts";
import { numericCell } from "./number-formats.ts";
import { RichText } from "./rich-text.ts";
import type { Sheet, Workbook } from "./workbook.ts";
import { type Attributes, scanXml } from "./xml.ts";
import { damagedWorkbook } from "./zip.ts";

/** Leaves room for blank columns beside and between the named ones. */
export const WIDEST_ROW = LIMITS.columns * 5;

export async function* sheetRows(workbook: Workbook, sheet: Sheet): AsyncGenerator<GridRow[]> {
  const rows: GridRow[] = [];
  const content = new RichText();
  let row: GridRow = { number: 0, cells: [] };
  let rowLength = 0;
  let cell: Attributes = {};
  let column = -1;
  let isUncalculated = false;

  function open(name: string, attributes: () => Attributes): void {
    if (name === "row") {
      row = { number: Number(attributes().r) || row.number + 1, cells: [] };
      [column, rowLength] = [-1, 0];
    } else if (name === "c") {
      cell = attributes();
      column = cell.r ? columnOf(cell.r) : column + 1;
    }
    isUncalculated = name === "f" || (isUncalculated && name !== "c" && (name !== "v" || cell.t !== "str"));
    content.open(name);
  }

  function closeCell(): void {
    rowLength += content.length;
    const written = content.take();
    const place = `Row ${row.number}, column ${column + 1}`;
    if (cell.t === "e")
      throw invalid("invalid_cell", `${place}: the cell shows the error ${written}. Correct or clear it.`);
    if (written === "" && isUncalculated) {
      throw invalid("invalid_cell", `${place}: the formula has no saved result. Open the workbook and save it again.`);
    }
    if (written === "") return;
    if (column >= WIDEST_ROW) {
      throw tooLarge("too_many_columns", `${place}: the sheet is over the limit of ${LIMITS.columns} columns.`);
    }
    row.cells[column] = cellValue(written, cell, workbook);
  }

  function close(name: string): void {
    content.close(name);
    if (name === "c") closeCell();
    if (name === "row" && !row.cells.every(isBlank)) rows.push(row);
  }

  for (const _ of scanXml(sheet.part, { open, close, text: (text) => content.text(text) })) {
    if (rowLength + content.length > LIMITS.caseBytes * 2) {
      const limit = formatMegabytes(LIMITS.caseBytes);
      throw tooLarge("case_too_large", `Row ${row.number}: The case is over the limit of ${limit}.`);
    }
    if (rows.length > 0) yield rows.splice(0);
    await workbook.pause();
  }
}

/** `C7` is in column 2. */
export function columnOf(reference: string): number {
  const letters = /^[A-Z]{1,3}/.exec(reference.toUpperCase())?.[0];
  if (!letters) throw damagedWorkbook("a cell has no valid address");
  return [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function cellValue(written: string, cell: Attributes, workbook: Workbook): Json {
  switch (cell.t ?? "n") {
    case "n":
      return numericCell(written.trim(), workbook.formats[Number(cell.s ?? 0)] ?? { kind: "plain" }, workbook.uses1904);
    case "b":
      return written === "1" || written === "true";
    case "d":
      return written.replace(/T00:00:00(?:\.0+)?Z?$/, "");
    case "s": {
      const shared = workbook.strings[Number(written)];
      if (shared === undefined) throw damagedWorkbook("a cell refers to text that is missing");
      return shared;
    }
    default:
      return written;
  }
}
