import type { DocumentRef } from "../../contracts/case.ts";
import type { ColumnType, Contents, ReadOptions } from "../../contracts/dataset.ts";
import { invalid, tooLarge } from "../../errors.ts";
import type { Json } from "../../json.ts";
import { formatMegabytes, LIMITS } from "../../limits.ts";
import { isColumn } from "../../simulated-user/user.ts";
import { convertCell, isBlank, splitOnCommas, toList } from "../cells/cell-types.ts";
import type { NumberStyle } from "../cells/written-number.ts";
import { ColumnSet } from "../columns/column-set.ts";
import type { Source, SourceRow } from "../read/source.ts";
import { contentHash } from "./content-hash.ts";
import { located, readCells, type StoredRow } from "./row-to-case.ts";
import { Tally } from "./tally.ts";
import { rowUnpacker } from "./unpack-row.ts";

/** How a file cell names a document. */
export type DocumentMention = string | { id: string; name?: Json };
export type FindDocument = (mention: DocumentMention) => Promise<DocumentRef>;

export interface ImportedRow {
  /** A `StoredRow` as JSON. */
  json: string;
  id: string;
  bytes: number;
}

/** Checks and types the rows of a source as they stream past, and describes them afterwards. */
export class CaseImport {
  readonly #source: Source;
  readonly #findDocument: FindDocument;
  readonly #columns: ColumnSet;
  readonly #unpack: (row: SourceRow) => SourceRow;
  readonly #tally: Tally;
  readonly #numberStyle: NumberStyle;
  #bytes = 0;

  constructor(source: Source, options: ReadOptions, findDocument: FindDocument) {
    this.#source = source;
    this.#findDocument = findDocument;
    this.#columns = new ColumnSet(source, options.columns ?? {}, options.types ?? {});
    this.#unpack = rowUnpacker(options.columns ?? {}, source);
    this.#tally = new Tally(source.unit);
    this.#numberStyle = { decimalMark: options.decimal_mark, pointMayGroup: source.pointMayGroup };
  }

  async read(onRow: (row: ImportedRow) => Promise<void> | void): Promise<void> {
    for await (const batch of this.#source.batches) {
      for (const row of batch) {
        let imported: ImportedRow;
        try {
          const cells = this.#typedCells(this.#unpack(row));
          if (this.#columns.columns.some((column) => column.type === "file")) await this.#findDocuments(cells);
          imported = this.#admit(row, cells);
        } catch (error) {
          throw located(error, `${this.#source.unit} ${row.place}`);
        }
        const writing = onRow(imported);
        if (writing) await writing;
      }
      // A table has shown all its columns with its first row.
      if (this.#source.unit === "Row" && batch.length > 0) this.#columns.assertComplete();
    }
    if (this.#bytes === 0) throw invalid("no_cases", "There are no cases. A dataset needs at least one.");
    this.#columns.assertComplete();
  }

  contents(): Contents {
    return { ...this.#tally.counts(), columns: this.#columns.describe(), mapping: this.#columns.binding.mapping };
  }

  warnings(): string[] {
    const mixed = this.#columns
      .mixedVariables()
      .map(
        (name) => `Some cells of "${name}" are text, so all are read as text. Give the column a type if that is wrong.`,
      );
    return [...this.#source.warnings, ...mixed, ...this.#inputWarnings()];
  }

  #inputWarnings(): string[] {
    const { fields } = this.#columns.binding;
    const { columns, case_count } = this.contents();
    const withoutInput = case_count - (columns[fields.get("input") ?? -1]?.filled ?? 0);
    if (withoutInput === 0 || fields.has("turns") || columns.some(({ name }) => isColumn(name, "goal"))) return [];
    if (fields.has("input")) return [`The input is empty in ${withoutInput} of ${case_count} cases.`];
    if (columns.some(({ type }) => type === "file")) return [];
    return ["No column is named input, prompt or question. Map one to input, here or in the suite."];
  }

  #typedCells(row: SourceRow): Json[] {
    const cells: Json[] = [];
    this.#columns.positionsOf(row.headers).forEach((position, index) => {
      const cell = row.cells[index];
      const column = this.#columns.columns[position];
      if (cell === undefined || !column) return;
      try {
        const value = this.#typed(cell, column.declared, position);
        this.#columns.note(position, value);
        if (value !== null) cells[position] = value;
      } catch (error) {
        throw located(error, `column "${column.name}"`);
      }
    });
    return cells;
  }

  #typed(cell: Json, type: ColumnType | undefined, position: number): Json {
    if (!type) return cell;
    const { fields } = this.#columns.binding;
    const takesCommas = type === "list" && [fields.get("tags"), fields.get("expected_tools")].includes(position);
    return takesCommas && !isBlank(cell) ? toList(cell, splitOnCommas) : convertCell(cell, type, this.#numberStyle);
  }

  async #findDocuments(cells: Json[]): Promise<void> {
    for (const [position, column] of this.#columns.columns.entries()) {
      if (column.type !== "file" || !cells[position]) continue;
      const documents: DocumentRef[] = [];
      try {
        for (const mention of cells[position] as DocumentMention[]) documents.push(await this.#findDocument(mention));
      } catch (error) {
        throw located(error, `column "${column.name}"`);
      }
      cells[position] = documents;
    }
  }

  #admit(row: SourceRow, cells: Json[]): ImportedRow {
    const content = readCells(cells, this.#columns.columns, this.#columns.binding);
    const id = content.id ?? row.id ?? this.#tally.idFor(contentHash(content));
    const json = JSON.stringify([id, cells] satisfies StoredRow);
    const bytes = byteLength(json);
    if (bytes > LIMITS.caseBytes) throw caseTooLarge();
    this.#tally.add(id, content, row.place);
    this.#bytes += bytes;
    if (this.#bytes > LIMITS.expandedBytes) {
      const limit = formatMegabytes(LIMITS.expandedBytes);
      throw tooLarge("dataset_too_large", `Written out, the cases are over the limit of ${limit}. Split the dataset.`);
    }
    return { json, id, bytes };
  }
}

const encoder = new TextEncoder();

function byteLength(text: string): number {
  return /[\u0080-\uffff]/.test(text) ? encoder.encode(text).length : text.length;
}

function caseTooLarge(): Error {
  const limit = formatMegabytes(LIMITS.caseBytes);
  return tooLarge("case_too_large", `The case is over the limit of ${limit}. Put long text in a document.`);
}
