import type { DocumentRef } from "../contracts/case.ts";
import type { CasesQuery } from "../contracts/dataset.ts";
import { asText, type Json } from "../json.ts";
import { searchable } from "../search/searchable.ts";
import { FIELD_READERS } from "./cells/fields.ts";
import { bindColumns } from "./columns/columns.ts";
import type { Layout, StoredRow } from "./import/row-to-case.ts";

export type CaseFilter = Pick<CasesQuery, "search" | "tag">;

/** Tests a stored row while it is still JSON text, and parses only a row that may pass. */
export function lineFilter({ columns, mapping }: Layout, { search = "", tag }: CaseFilter): (line: string) => boolean {
  const wanted = searchable(search.trim());
  if (!wanted && !tag) return () => true;
  const escaped = JSON.stringify(wanted).slice(1, -1);
  const { fields } = bindColumns(
    columns.map((column) => column.name),
    mapping,
  );
  const textOf = (cell: Json, position: number): string =>
    columns[position]?.type === "file" && cell
      ? (cell as DocumentRef[]).map((document) => document.name).join("\n")
      : asText(cell ?? "");

  return (line) => {
    if (wanted && !searchable(line).includes(escaped)) return false;
    const [id, cells]: StoredRow = JSON.parse(line);
    if (tag && !FIELD_READERS.tags(cells[fields.get("tags") ?? -1] ?? "")?.includes(tag)) return false;
    // An id that comes from the content is hexadecimal, and would match many a short number by chance.
    const isId = searchable(id).startsWith(wanted);
    return isId || cells.some((cell, position) => searchable(textOf(cell, position)).includes(wanted));
  };
}
