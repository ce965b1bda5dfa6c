import type { Case } from "../../core/contracts/case.ts";
import type { Contents, ReadOptions } from "../../core/contracts/dataset.ts";
import { CaseImport } from "../../core/datasets/import/case-import.ts";
import { caseReader, type StoredRow } from "../../core/datasets/import/row-to-case.ts";
import { openFile } from "../../core/datasets/read/open-file.ts";
import type { Source } from "../../core/datasets/read/source.ts";

export interface Imported {
  cases: Case[];
  rows: StoredRow[];
  contents: Contents;
  warnings: string[];
}

/** Imports a file in memory, its bytes arriving `step` at a time. */
export async function importFile(
  file: string | Uint8Array,
  { step = 65_536, ...options }: ReadOptions & { filename?: string; step?: number } = {},
): Promise<Imported> {
  const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
  async function* pieces(): AsyncGenerator<Uint8Array> {
    for (let at = 0; at < bytes.length; at += step) yield bytes.subarray(at, at + step);
  }
  return importSource(await openFile(pieces(), options), options);
}

export async function importSource(source: Source, options: ReadOptions): Promise<Imported> {
  const rows: StoredRow[] = [];
  const caseImport = new CaseImport(source, options, async (mention) => {
    const id = typeof mention === "string" ? mention : mention.id;
    return { id, name: id, content_type: "text/plain", size: 1 };
  });
  await caseImport.read(({ json }) => void rows.push(JSON.parse(json)));
  const contents = caseImport.contents();
  return { cases: rows.map(caseReader(contents)), rows, contents, warnings: caseImport.warnings() };
}
