import type { Column, ColumnMapping, ColumnType, ColumnTypes, DatasetFormat } from "../../contracts/dataset.ts";
import { invalid, tooLarge } from "../../errors.ts";
import type { Json } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import { quoted } from "../cells/cell-error.ts";
import type { Source } from "../read/source.ts";
import { type Binding, bindColumns, columnKey, fieldNamed, findColumn, missingColumn, splitHeader } from "./columns.ts";

type Kind = ColumnType | "null";

interface SeenColumn {
  name: string;
  /** Until the last row is in, "json" stands for any type that was not declared: it leaves values as they are. */
  type: ColumnType;
  declared: ColumnType | undefined;
  kinds: Set<Kind>;
  filled: number;
}

/** The columns of a source, which in JSON appear one by one as the cases are read. */
export class ColumnSet {
  readonly columns: SeenColumn[] = [];
  binding: Binding;
  readonly #types: ColumnTypes;
  readonly #format: DatasetFormat;
  readonly #isImport: boolean;
  #lastHeaders: string[] = [];
  #lastPositions: number[] = [];
  readonly #positionOfHeader = new Map<string, number>();

  constructor({ format, isSaved }: Source, mapping: ColumnMapping, types: ColumnTypes) {
    this.#format = format;
    this.#isImport = !isSaved;
    this.#types = types;
    this.binding = bindColumns([], mapping);
  }

  /** The column of each header, adding those that are new. */
  positionsOf(headers: string[]): number[] {
    const last = this.#lastHeaders;
    if (headers === last || (headers.length === last.length && headers.every((name, index) => name === last[index]))) {
      return this.#lastPositions;
    }
    if (headers.length > LIMITS.columns) throw tooManyColumns();
    const known = this.columns.length;
    const positions = headers.map((header) => this.#positionOfHeader.get(header) ?? this.#locate(header, headers));
    if (new Set(positions).size < positions.length) {
      const repeated = headers.find((_, index) => positions.indexOf(positions[index] as number) < index);
      throw invalid("duplicate_column", `Two columns are named "${repeated?.trim()}". Rename or remove one.`);
    }
    if (this.columns.length > known) this.#rebind(known);
    this.#lastHeaders = headers;
    this.#lastPositions = positions;
    return positions;
  }

  note(position: number, cell: Json): void {
    const column = this.columns[position] as SeenColumn;
    if (cell === "") return;
    column.kinds.add(kindOf(cell));
    if (cell !== null) column.filled += 1;
  }

  /** Refuses a mapping or a type for a column that never came. */
  assertComplete(): void {
    const names = this.#names();
    const untyped = Object.keys(this.#types).filter((name) => this.#columnTyped(name) < 0);
    const [missing] = [...this.binding.missing, ...untyped];
    if (missing !== undefined) throw missingColumn(missing, names);
  }

  describe(): Column[] {
    return this.columns.map((column, position) => ({
      name: column.name,
      type: column.declared ?? this.#inferType(column.kinds, position),
      filled: column.filled,
    }));
  }

  /** A sheet's variables that one cell of text keeps from being numbers or booleans. */
  mixedVariables(): string[] {
    if (this.#format !== "xlsx") return [];
    const variables = [...this.binding.variables.values()].map((position) => this.columns[position] as SeenColumn);
    const isMixed = ({ declared, kinds }: SeenColumn): boolean =>
      !declared && kinds.has("text") && (kinds.has("number") || kinds.has("boolean"));
    return variables.filter(isMixed).map((column) => column.name);
  }

  #names(): string[] {
    return this.columns.map((column) => column.name);
  }

  #locate(header: string, siblings: string[]): number {
    const { name, type } = splitHeader(header);
    if (name === "") throw invalid("unnamed_column", "A column has no name. Give it one.");
    if (name.length > LIMITS.nameLength) {
      const problem = `The column name ${quoted(name)} is longer than ${LIMITS.nameLength} characters.`;
      throw invalid("invalid_column_name", `${problem} Check that the file starts with a header.`);
    }
    const existing = findColumn(this.#names(), name);
    if (existing >= 0) {
      if (header === this.columns[existing]?.name) this.#positionOfHeader.set(header, existing);
      return existing;
    }
    // One case may say "prompt" where the others say "input".
    const field = fieldNamed(name);
    const bound = field && this.binding.fields.get(field);
    const boundName = bound === undefined ? "" : (this.columns[bound] as SeenColumn).name;
    if (bound !== undefined && fieldNamed(boundName) === field && findColumn(siblings, boundName) < 0) return bound;
    if (this.columns.length === LIMITS.columns) throw tooManyColumns();
    return this.columns.push({ name, type: type ?? "json", declared: type, kinds: new Set(), filled: 0 }) - 1;
  }

  /** What is bound stays bound, so a late column cannot change the cases before it. */
  #rebind(firstNew: number): void {
    this.binding = bindColumns(this.#names(), this.binding.mapping, { isImport: this.#isImport });
    for (const [name, type] of Object.entries(this.#types)) {
      const position = this.#columnTyped(name);
      if (position >= firstNew) Object.assign(this.columns[position] as SeenColumn, { type, declared: type });
    }
  }

  #columnTyped(name: string): number {
    const names = this.#names();
    const mapped = Object.entries(this.binding.mapping).find(([ours]) => columnKey(ours) === columnKey(name));
    const position = findColumn(names, name);
    return position < 0 && mapped ? names.indexOf(mapped[1]) : position;
  }

  #inferType(kinds: Set<Kind>, position: number): ColumnType {
    const [only, ...others] = [...kinds].filter((kind) => kind !== "null");
    if (this.#format === "xlsx") {
      // A spreadsheet turns whatever looks like a number into one, even a question or one postcode among many.
      const isText = !only || kinds.has("text") || position === this.binding.fields.get("input");
      if (isText) return "text";
    }
    if (kinds.has("null") && (only ?? "text") === "text") return "json";
    return others.length > 0 ? "json" : (only ?? "text");
  }
}

function kindOf(cell: Json): Kind {
  if (cell === null) return "null";
  if (typeof cell === "object") return Array.isArray(cell) ? "list" : "json";
  return typeof cell === "string" ? "text" : (typeof cell as "number" | "boolean");
}

function tooManyColumns(): Error {
  return tooLarge("too_many_columns", `The dataset is over the limit of ${LIMITS.columns} columns. Remove some.`);
}
