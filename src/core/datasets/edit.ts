import type { ColumnType, ColumnTypes, DatasetEdit, ReadOptions } from "../contracts/dataset.ts";
import { invalid } from "../errors.ts";
import { isJsonObject, type Json } from "../json.ts";
import { counted } from "../text.ts";
import { quoted } from "./cells/cell-error.ts";
import { convertCell } from "./cells/cell-types.ts";
import {
  bindColumns,
  findColumn,
  mappedField,
  mergeMappings,
  missingColumn,
  resolveColumn,
  splitHeader,
} from "./columns/columns.ts";
import type { Layout, StoredRow } from "./import/row-to-case.ts";
import { recordRow, type Source, type SourceRow } from "./read/source.ts";

type Changes = Map<number, Json>;

/** A version's rows with an edit applied, to be imported as any other source is and so checked by the same rules. */
export function editedSource(
  stored: AsyncIterable<StoredRow[]> | Iterable<StoredRow[]>,
  layout: Layout,
  edit: DatasetEdit,
): { source: Source; options: ReadOptions } {
  const headers = layout.columns.map((column) => column.name);
  const binding = bindColumns(headers, layout.mapping);
  const existing = (name: string): number => {
    const position = resolveColumn(name, headers, binding);
    if (position < 0) throw missingColumn(name, headers);
    return position;
  };
  const changesIn = (record: Json, place: number): Changes => {
    const row = recordRow(record, "Case", place);
    const positions = row.headers.map((header) => {
      const position = resolveColumn(splitHeader(header).name, headers, binding);
      if (position >= 0) return position;
      return headers.includes(header) ? headers.indexOf(header) : headers.push(header) - 1;
    });
    return new Map(positions.map((position, index) => [position, row.cells[index] ?? null]));
  };
  for (const name of edit.add_columns) {
    if (resolveColumn(name, headers, binding) >= 0) {
      throw invalid("duplicate_column", `There is already a column ${quoted(name)}. Choose another name.`);
    }
    headers.push(name.trim());
  }
  const updates = new Map<string, Changes>();
  for (const { id, values } of edit.update) {
    if (!isJsonObject(values)) throw invalid("invalid_case", `The values for case ${quoted(id)} must be an object.`);
    updates.set(id, new Map([...(updates.get(id) ?? []), ...changesIn(values, 1)]));
  }
  const additions = edit.add.map((record, index) => changesIn(record, index + 1));
  const dropped = new Set(edit.remove_columns.map(existing));
  const kept = [...headers.keys()].filter((position) => !dropped.has(position));
  const keptHeaders = kept.map((position) => headers[position] as string);

  const types: (ColumnType | undefined)[] = layout.columns.map((column) => column.type);
  // One case may expect a number and the next a list of answers, so a new one that does not fit lifts the type.
  for (const field of ["expected_output", "expected_sources", "checks"] as const) {
    const position = binding.fields.get(field) ?? -1;
    const cells = [...updates.values(), ...additions].map((changes) => changes.get(position) ?? null);
    if (position >= 0 && !cells.every((cell) => fitsType(cell, types[position] ?? "text"))) types[position] = undefined;
  }
  for (const [name, type] of Object.entries(edit.types ?? {})) {
    const exact = findColumn(headers, name);
    types[exact >= 0 ? exact : existing(name)] = type;
  }
  // Text in a JSON column is a value already, and must not be parsed again.
  const holdsValues = layout.columns.map((column, position) => column.type === "json" && types[position] === "json");
  const toRow = (cells: Json[], changes: Changes | undefined, place: number, id?: string): SourceRow => {
    const cellAt = (position: number): Json | undefined => {
      const cell = (changes?.has(position) ? changes.get(position) : cells[position]) ?? undefined;
      return holdsValues[position] && typeof cell === "string" ? JSON.stringify(cell) : cell;
    };
    return { place, id, headers: keptHeaders, cells: kept.map(cellAt) };
  };

  async function* batches(): AsyncGenerator<SourceRow[]> {
    const removed = new Set(edit.remove);
    const unseen = new Set([...removed, ...updates.keys()]);
    let place = 0;
    for await (const rows of stored) {
      for (const [id] of rows) unseen.delete(id);
      yield rows.filter(([id]) => !removed.has(id)).map(([id, cells]) => toRow(cells, updates.get(id), ++place, id));
    }
    const [unknown] = unseen;
    if (unknown !== undefined) throw invalid("unknown_case", `There is no case with the id ${quoted(unknown)}.`);
    yield additions.map((changes) => toRow([], changes, ++place));
  }

  const stillMapped = Object.entries(layout.mapping).filter(([, theirs]) => !dropped.has(headers.indexOf(theirs)));
  // A saved version binds no later field by its name, but a column that this edit adds is meant as one.
  for (const name of keptHeaders.filter((header) => headers.indexOf(header) >= layout.columns.length)) {
    const field = mappedField(splitHeader(name).name);
    if (field && layout.mapping[field] === undefined) stillMapped.push([field, splitHeader(name).name]);
  }
  const typed = kept.flatMap((position) => (types[position] ? [[headers[position], types[position]]] : []));
  return {
    source: { format: "json", unit: "Case", batches: batches(), warnings: [], isSaved: true },
    options: {
      columns: mergeMappings(Object.fromEntries(stillMapped), edit.columns),
      types: Object.fromEntries(typed) as ColumnTypes,
      decimal_mark: edit.decimal_mark,
    },
  };
}

function fitsType(cell: Json, type: ColumnType): boolean {
  try {
    // Text in a JSON column is a value already.
    return type === "json" || convertCell(cell, type, {}) !== undefined;
  } catch {
    return false;
  }
}

/** For the list of versions. */
export function describeEdit(edit: DatasetEdit): string {
  const change = (verb: string, { length }: unknown[], noun: string): string | false =>
    length > 0 && `${verb} ${counted(length, noun)}`;
  const retyped = Object.keys(edit.types ?? {}).filter((name) => !edit.add_columns.includes(name));
  const parts = [
    change("added", edit.add, "case"),
    change("changed", edit.update, "case"),
    change("removed", edit.remove, "case"),
    change("added", edit.add_columns, "column"),
    change("removed", edit.remove_columns, "column"),
    change("mapped", Object.keys(edit.columns ?? {}), "column"),
    change("set the type of", retyped, "column"),
  ];
  const text = parts.filter(Boolean).join(", ") || "edited";
  return text.charAt(0).toUpperCase() + text.slice(1);
}
