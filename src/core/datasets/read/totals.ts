import type { ReadOptions } from "../../contracts/dataset.ts";
import { asText } from "../../json.ts";
import { isBlank } from "../cells/cell-types.ts";
import { bindColumns, type Field, splitHeader } from "../columns/columns.ts";
import type { SourceRow } from "./source.ts";

const LABEL = /^(?:(?:grand |sub)?totals?|sum|average|mean|summe|gesamt|totale|totaal):?$/i;
const FIGURE = /^[-−(]?\p{Sc}?\d[\d\s.,'’]*[%)\p{Sc}]?$/u;

/** A word such as "Total", followed by nothing but figures. */
export function looksLikeTotals(row: SourceRow | undefined): boolean {
  const [label, ...figures] = (row?.cells ?? [])
    .filter((cell) => !isBlank(cell))
    .map((cell) => asText(cell ?? "").trim());
  return LABEL.test(label ?? "") && figures.length > 0 && figures.every((figure) => FIGURE.test(figure));
}

/** Such a last row is left out, unless it has both an input and an expected output and so could be a case. */
export function settleTotals(row: SourceRow, options: ReadOptions, warnings: string[]): SourceRow[] {
  const { fields } = bindColumns(
    row.headers.map((header) => splitHeader(header).name),
    options.columns ?? {},
    { isImport: true },
  );
  const has = (field: Field): boolean => !isBlank(row.cells[fields.get(field) ?? -1]);
  const isKept = has("input") && has("expected_output");
  const fate = isKept ? "but is kept as a case. Remove it if it is not one" : "so it is left out";
  warnings.push(`Row ${row.place} looks like a row of totals, ${fate}.`);
  return isKept ? [row] : [];
}
