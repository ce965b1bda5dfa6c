import type { DocumentRef } from "../../contracts/case.ts";
import type { Failure } from "../../contracts/common.ts";
import type { DatasetPreview, ReadOptions } from "../../contracts/dataset.ts";
import { AppError } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import type { Source } from "../read/source.ts";
import { CaseImport, type DocumentMention } from "./case-import.ts";
import { caseReader, type StoredRow } from "./row-to-case.ts";

const SHOWN_ROWS = 20;

/** Reads the whole source, so that a fault in its last row shows before anything is imported. */
export async function previewSource(source: Source, options: ReadOptions): Promise<DatasetPreview> {
  const documents = new Set<string>();
  const noteDocument = async (mention: DocumentMention): Promise<DocumentRef> => {
    if (typeof mention === "string") documents.add(mention);
    const { id, name } = typeof mention === "string" ? { id: mention, name: mention } : mention;
    return { id, name: String(name ?? id), content_type: "application/octet-stream", size: 0 };
  };
  const caseImport = new CaseImport(source, options, noteDocument);
  const shown: StoredRow[] = [];
  let shownBytes = 0;
  let error: Failure | null = null;
  try {
    await caseImport.read(({ json, bytes }) => {
      if (shown.length === SHOWN_ROWS || shownBytes > LIMITS.caseBytes) return;
      shown.push(JSON.parse(json));
      shownBytes += bytes;
    });
  } catch (fault) {
    if (!(fault instanceof AppError) || fault.kind === "too_large") throw fault;
    error = { code: fault.code, message: fault.message };
  }
  const contents = caseImport.contents();
  return {
    ...contents,
    format: source.format,
    sheets: source.sheets ?? [],
    rows: shown.map(([, cells]) => contents.columns.map((_, index) => cells[index] ?? null)),
    // Columns that cannot be bound give no rows, and must still be listed so that someone can map them.
    cases: shown.length > 0 ? shown.map(caseReader(contents)) : [],
    documents: [...documents],
    warnings: caseImport.warnings(),
    error,
  };
}
