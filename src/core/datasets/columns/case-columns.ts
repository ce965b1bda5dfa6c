import type { Case } from "../../contracts/case.ts";
import type { ColumnType } from "../../contracts/dataset.ts";
import { asText, isJsonObject, type Json } from "../../json.ts";
import { checkInWords } from "../cells/check-words.ts";
import type { Layout } from "../import/row-to-case.ts";
import { bindColumns, FIELDS, type Field } from "./columns.ts";

const PREVIEW_LENGTH = 200;
/** Between the items of a list. */
export const PREVIEW_SEPARATOR = " · ";

/** A column under the name that cases have for it. */
export interface CaseColumn {
  name: string;
  /** Absent for a variable or a file column. */
  field?: Field;
  /** Known fields other than the input have a form of their own, and count as text. */
  type: ColumnType;
  valueIn(item: Case): Json | undefined;
}

/** The id, the known fields that are bound, then the variables and file columns. */
export function caseColumns({ columns, mapping }: Layout): CaseColumn[] {
  const { fields, variables } = bindColumns(
    columns.map((column) => column.name),
    mapping,
  );
  const typeAt = (index = -1): ColumnType => columns[index]?.type ?? "text";
  const inputType =
    fields.has("turns") && typeAt(fields.get("input")) !== "text" ? "json" : typeAt(fields.get("input"));
  const known = FIELDS.filter((field) => field === "id" || fields.has(field)).map((field) =>
    fieldColumn(field, field === "input" ? inputType : "text"),
  );
  const others = [...variables].map(([name, index]) => ({
    name,
    type: typeAt(index),
    valueIn: (item: Case) => (typeAt(index) === "file" ? item.files : item.variables)?.[name],
  }));
  return [...known, ...others];
}

export function fieldColumn(field: Field, type: ColumnType = "text"): CaseColumn {
  return {
    name: field,
    field,
    type,
    valueIn: (item) => (field === "turns" ? writtenTurns(item) : item[field]) as Json | undefined,
  };
}

/** As a file gives them: a turn that has expectations is an object. */
function writtenTurns({ turns, turn_expectations }: Case): unknown {
  return turns?.map((input, index) => {
    const own = turn_expectations?.[index] ?? {};
    return Object.keys(own).length > 0 ? { input, ...own } : input;
  });
}

/** One line for a table's cell. In a list, a tool or a document is shown by its name, and a turn by its input. */
export function previewOf(value: Json | undefined): string {
  const itemText = (item: Json): string =>
    asText((isJsonObject(item) && (item.name || item.input || checkInWords(item))) || item);
  const text = Array.isArray(value)
    ? value.slice(0, PREVIEW_LENGTH).map(itemText).join(PREVIEW_SEPARATOR)
    : asText(value ?? "");
  return text.slice(0, PREVIEW_LENGTH).toWellFormed();
}
