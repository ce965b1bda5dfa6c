import { ApiError } from "../../client/client.ts";
import type { ColumnMapping, ColumnTypes, UploadQuery } from "../../core/contracts/dataset.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { isUnpacked } from "../../core/datasets/import/unpack-row.ts";
import { invalid } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { counted } from "../../core/text.ts";
import type { Session } from "../connection/session.ts";
import { note, warn } from "../terminal.ts";
import { uploadDocuments } from "./documents.ts";
import type { CaseFile, LoadedSuite } from "./load-suite.ts";

/** Uploads the suite's cases as a dataset named after it. The same cases make no new version. */
export async function saveDataset(
  session: Session,
  suite: LoadedSuite,
  noun = "cases",
): Promise<SuiteDefinition["dataset"]> {
  const {
    file: _file,
    cases: _cases,
    documents: _documents,
    id = "",
    version,
    columns,
    ...reading
  } = suite.content.dataset;
  const { cases } = suite;
  if (!cases) return { id, version, columns };
  if (cases.disabled) note(`${cases.path}: Left out ${counted(cases.disabled, "disabled test")}.`);
  const { api, project } = session;
  const name = `${suite.content.name.slice(0, LIMITS.nameLength - noun.length - 1)} ${noun}`;
  const types = { ...fileColumnsOf(suite), ...reading.types };
  const mapping = { ...wholeColumnsOf(suite), ...columns };
  const query: UploadQuery = {
    ...reading,
    name,
    filename: cases.filename,
    columns: JSON.stringify(mapping),
    types: JSON.stringify(types),
  };
  const request = { params: { project }, query, upload: cases.bytes };
  try {
    if (Object.values(types).includes("file")) {
      const { documents } = await api.post("/projects/{project}/datasets/preview", request);
      const dataset = await api.put("/projects/{project}/datasets", { params: { project }, body: { name } });
      await uploadDocuments(session, dataset.id, documents, suite);
    }
    const saved = await api.put("/projects/{project}/datasets", request);
    for (const warning of saved.warnings) warn(`${cases.path}: ${warning}`);
    return { id: saved.id, version: saved.version };
  } catch (error) {
    throw error instanceof ApiError && [400, 413, 422].includes(error.problem.status) ? placed(error, cases) : error;
  }
}

/** A connector that sends `{{messages}}` wants that column as it is, not taken apart into turns. */
function wholeColumnsOf({ content: { connector, variables = {} }, evaluators }: LoadedSuite): ColumnMapping {
  const templates = JSON.stringify([connector, evaluators.map(({ evaluator }) => evaluator)]);
  const names = Array.from(templates.matchAll(/\{\{ ?(\w+) ?\}\}/g), ([, name = ""]) => name);
  const given = { ...variables, ...(typeof connector === "object" && connector.response.custom) };
  return Object.fromEntries(names.filter((name) => isUnpacked(name) && !(name in given)).map((name) => [name, name]));
}

function fileColumnsOf({ content: { connector } }: LoadedSuite): ColumnTypes {
  const fields = typeof connector === "string" ? [] : (connector?.form?.files ?? []);
  return Object.fromEntries(fields.map(({ column }) => [column, "file"]));
}

/** The server counts the lines of what it was sent, which may have been put together from several files. */
function placed({ problem }: ApiError, { path, origins }: CaseFile): Error {
  if (!origins) return invalid(problem.code, `${path}: ${problem.detail}`);
  const detail = problem.detail.replace(/\b(?:line|row) (\d+)/gi, (written, line) => origins[line - 1] ?? written);
  return invalid(problem.code, detail === problem.detail ? `${path}: ${detail}` : detail);
}
