import type { DatasetFormat } from "../../contracts/dataset.ts";
import { invalid } from "../../errors.ts";
import { isJsonObject, type Json } from "../../json.ts";
import { quoted } from "../cells/cell-error.ts";

export interface SourceRow {
  /** Where the user will find it, counted in the source's `unit`. */
  place: number;
  /** Rows of a table share one array. */
  headers: string[];
  cells: (Json | undefined)[];
  /** The cells with each number as it was written, where that differs: as an expected output, 1.50 is not 1.5. */
  written?: Json[];
  /** The id that it has in the version being edited. */
  id?: string;
}

/** Rows from a file of any format, from a request or from an earlier version. */
export interface Source {
  format: DatasetFormat;
  unit: "Row" | "Line" | "Case";
  batches: AsyncIterable<SourceRow[]> | Iterable<SourceRow[]>;
  /** Grows while the batches are read. */
  warnings: string[];
  sheets?: string[];
  pointMayGroup?: boolean;
  /** Its columns are a saved version's, so none is bound or unpacked that was not before. */
  isSaved?: boolean;
}

/** A bare text stands for a case with only an input. */
export function recordRow(record: Json, unit: Source["unit"], place: number): SourceRow {
  if (typeof record === "string") return { place, headers: ["input"], cells: [record] };
  if (isJsonObject(record)) return { place, headers: Object.keys(record), cells: Object.values(record) };
  throw invalid("invalid_case", `${unit} ${place}: ${quoted(record)} is not a case. Write an object: {"input": "…"}.`);
}

export function recordSource(records: Json[]): Source {
  const rows = records.map((record, index) => recordRow(record, "Case", index + 1));
  return { format: "json", unit: "Case", batches: [rows], warnings: [] };
}
