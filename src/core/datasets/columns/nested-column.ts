import { toJson } from "../../exact-json.ts";
import type { Json } from "../../json.ts";
import { parsePath } from "../../paths/parse.ts";
import { select } from "../../paths/select.ts";
import { structureIn } from "../cells/cell-types.ts";
import { findColumn } from "./columns.ts";

export interface NestedColumn {
  /** The position of the column that it lies in. */
  parent: number;
  valueIn(cells: (Json | undefined)[]): Json | undefined;
}

/** `answers.text[0]` as a path into the column `answers`, unless a column has that very name. */
export function nestedColumn(name: string, columns: string[]): NestedColumn | undefined {
  const start = name.search(/[.[]/);
  const parent = start > 0 && findColumn(columns, name) < 0 ? findColumn(columns, name.slice(0, start)) : -1;
  const path = parent < 0 ? undefined : parsePath(`$${name.slice(start)}`);
  if (!path || !("steps" in path)) return undefined;
  return {
    parent,
    valueIn(cells) {
      const value = select(nestedValue(cells[parent]), path.steps);
      return value === undefined ? undefined : toJson(value);
    },
  };
}

/** A table's cell holds its list or object as text. */
export function nestedValue(cell: Json | undefined = null): Json {
  return typeof cell === "string" && /^\s*[[{]/.test(cell) ? (structureIn(cell) ?? cell) : cell;
}
