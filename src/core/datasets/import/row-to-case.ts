import type { Case, DocumentRef } from "../../contracts/case.ts";
import type { Column, ColumnMapping } from "../../contracts/dataset.ts";
import { AppError } from "../../errors.ts";
import { asText, type Json } from "../../json.ts";
import { isBlank } from "../cells/cell-types.ts";
import { FIELD_READERS, type Fields, toTurnExpectations } from "../cells/fields.ts";
import { type Binding, bindColumns } from "../columns/columns.ts";
import { nestedColumn } from "../columns/nested-column.ts";
import { type CaseContent, contentHash } from "./content-hash.ts";

/** A case as it is stored: its id, and a cell for each column up to the last filled one. */
export type StoredRow = [id: string, cells: Json[]];

/** What it takes to turn stored rows into cases. */
export interface Layout {
  columns: Pick<Column, "name" | "type">[];
  mapping: ColumnMapping;
  /** Further names for columns, which change no case's id or hash. */
  aliases?: ColumnMapping;
  /** The last of `columns`, which are not stored: each is a path into another, such as `inputs.question`. */
  nested?: string[];
}

export function caseReader({ columns, mapping, aliases = {}, nested = [] }: Layout): (row: StoredRow) => Case {
  const names = columns.map((column) => column.name);
  const binding = bindColumns(names, mapping);
  const aliased = Object.entries(aliases).map(([alias, name]): [string, number] => [alias, names.indexOf(name)]);
  const stored = names.slice(0, names.length - nested.length);
  const paths = nested.map((name) => nestedColumn(name, stored));
  return ([storedId, storedCells]) => {
    const cells = paths.length > 0 ? [...storedCells] : storedCells;
    for (const [index, path] of paths.entries()) cells[stored.length + index] = path?.valueIn(storedCells) ?? null;
    const { id = storedId, ...content } = readCells(cells, columns, binding);
    const content_hash = contentHash(content);
    if (aliased.length === 0) return { id, content_hash, ...content };
    const extra = readVariables(cells, columns, aliased);
    const files = extra.files && { files: { ...content.files, ...extra.files } };
    return { id, content_hash, ...content, variables: { ...content.variables, ...extra.variables }, ...files };
  };
}

export function readCells(cells: Json[], columns: Layout["columns"], binding: Binding): CaseContent & { id?: string } {
  const fields: Record<string, unknown> = {};
  for (const [field, index] of binding.fields) {
    const cell = cells[index] ?? null;
    if (field !== "input" && isBlank(cell)) continue;
    try {
      const value = FIELD_READERS[field](field === "input" ? typedValue(cell, columns[index]) : cell);
      if (value !== undefined) fields[field] = value;
      const ofTurns = field === "turns" ? toTurnExpectations(cell) : undefined;
      if (ofTurns) fields.turn_expectations = ofTurns;
    } catch (error) {
      throw located(error, `column "${columns[index]?.name}"`);
    }
  }
  const { turns, input } = fields as Fields;
  return { ...fields, input: turns?.at(-1) ?? input ?? "", ...readVariables(cells, columns, binding.variables) };
}

function readVariables(
  cells: Json[],
  columns: Layout["columns"],
  bound: Iterable<[string, number]>,
): Pick<Case, "variables" | "files"> {
  const variables: [string, Json][] = [];
  const files: [string, DocumentRef[]][] = [];
  for (const [name, index] of bound) {
    if (columns[index]?.type === "file") files.push([name, (cells[index] ?? []) as DocumentRef[]]);
    else variables.push([name, typedValue(cells[index] ?? null, columns[index])]);
  }
  return { variables: Object.fromEntries(variables), ...(files.length > 0 && { files: Object.fromEntries(files) }) };
}

/** The column decides a value's type, and that is only known once every row has been read. */
function typedValue(cell: Json, column: Pick<Column, "type"> | undefined): Json {
  if (column?.type === "text") return asText(cell ?? "");
  return cell === "" && column?.type !== "json" ? null : cell;
}

/** Puts a place in front of a refusal: `Row 7, column "tags": …`. */
export function located(error: unknown, place: string): unknown {
  if (!(error instanceof AppError)) return error;
  // Its id says more than its number.
  if (place.startsWith("Case ") && error.message.startsWith('Case "')) return error;
  const separator = error.message.startsWith('column "') ? ", " : ": ";
  return new AppError(error.kind, error.code, place + separator + error.message);
}
