import type { Case } from "../contracts/case.ts";
import type { ColumnType, ExportFormat } from "../contracts/dataset.ts";
import { asText, type Json } from "../json.ts";
import { guardFormula } from "./cells/formula-guard.ts";
import { type CaseColumn, caseColumns } from "./columns/case-columns.ts";
import type { Layout } from "./import/row-to-case.ts";

/** Writes cases under our column names, so that they import again with no mapping and no types. */
export async function* exportCases(
  batches: AsyncIterable<Case[]> | Iterable<Case[]>,
  layout: Layout,
  format: ExportFormat,
): AsyncGenerator<string> {
  const columns = caseColumns(layout);
  if (format === "csv" || format === "tsv") {
    const line = (cells: string[]): string => `${cells.map(quote).join(format === "csv" ? "," : "\t")}\r\n`;
    const headers = columns.map(({ name, type }) => guardFormula(type === "text" ? name : `${name}:${type}`));
    // Without the byte order mark, Excel does not read UTF-8.
    yield `\uFEFF${line(headers)}`;
    for await (const cases of batches) {
      yield cases.map((item) => line(columns.map((column) => cellText(column.valueIn(item), column.type)))).join("");
    }
    return;
  }
  const [opening, separator, closing] = format === "json" ? ["[\n", ",\n", "\n]\n"] : ["", "\n", "\n"];
  let before = opening;
  for await (const cases of batches) {
    yield before + cases.map((item) => jsonText(item, columns)).join(separator);
    before = separator;
  }
  yield closing;
}

function cellText(value: Json | undefined, type: ColumnType): string {
  if (value === undefined || value === null) return "";
  if (typeof value === "number") return String(value);
  return guardFormula(type === "json" ? JSON.stringify(value) : asText(value));
}

function quote(cell: string): string {
  return `"${cell.replaceAll('"', '""')}"`;
}

function jsonText(item: Case, columns: CaseColumn[]): string {
  const entries = columns.map(({ name, type, valueIn }) => [type === "file" ? `${name}:file` : name, valueIn(item)]);
  return JSON.stringify(Object.fromEntries(entries));
}
