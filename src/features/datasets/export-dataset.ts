import type { ExportFormat } from "../../core/contracts/dataset.ts";
import { exportCases } from "../../core/datasets/export.ts";
import { caseReader } from "../../core/datasets/import/row-to-case.ts";
import { textStream } from "../../core/reports/text-stream.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { attachment } from "../../platform/http/attachment.ts";
import type { Scope } from "../../platform/scope.ts";
import { findDataset, findVersion } from "./queries.ts";
import { linesOf, mapLines } from "./storage/chunks.ts";

const CONTENT_TYPES: Record<ExportFormat, string> = {
  csv: "text/csv; charset=utf-8",
  tsv: "text/tab-separated-values; charset=utf-8",
  json: "application/json",
  jsonl: "application/x-ndjson",
};

export async function exportDataset(
  env: Env,
  scope: Scope,
  datasetId: string,
  { version: wanted, format }: { version?: number; format: ExportFormat },
): Promise<Response> {
  const db = database(env);
  const dataset = await findDataset(db, scope, datasetId);
  const { version, contents, chunks } = await findVersion(db, scope, dataset, wanted);
  const cases = mapLines(linesOf(env, scope, dataset.id, chunks), caseReader(contents));
  const filename = `${dataset.name}-v${version}.${format}`;
  return attachment(textStream(exportCases(cases, contents, format)), filename, CONTENT_TYPES[format]);
}
