import { basename, dirname } from "node:path";
import type { QuickCases } from "../../client/quick-dataset.ts";
import type { SampleCall } from "../../core/contracts/connector-test.ts";
import { invalid } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { PreviewedQuestions } from "../../core/quick/questions.ts";
import type { QuickRequest } from "../../core/quick/request.ts";
import { TEST_DOCUMENTS } from "../../core/quick/test-documents.ts";
import type { Session } from "../connection/session.ts";
import { openFile } from "../files.ts";
import { findDocument } from "../suite/documents.ts";
import { note, oneLine } from "../terminal.ts";
import type { QuickOptions } from "./options.ts";

export interface QuickDocuments extends Omit<QuickCases, "questions"> {
  /** For the tests. */
  files: SampleCall["files"];
}

/** Each file field takes the dataset's column of its name, or else `--document`, or else the command's own files. */
export async function gatherDocuments(
  session: Session,
  request: QuickRequest,
  checked: PreviewedQuestions | undefined,
  { file, dataset, document }: QuickOptions & { file: string },
): Promise<QuickDocuments> {
  const fields = request.connector.form?.files ?? [];
  const beside = (path: string): string[] => [...new Set([dirname(path), "."])];
  const open = (path: string): Promise<Blob> => openFile(path, LIMITS.documentBytes);
  const documents = new Map<string, Blob>();
  for (const name of checked?.preview.documents ?? [])
    documents.set(name, await open(findDocument(name, beside(dataset ?? "."))));

  const [files, attached]: [SampleCall["files"], SampleCall["files"]] = [{}, {}];
  for (const { name, column } of fields) {
    if (checked?.preview.columns.some((each) => each.name === column)) {
      const named = checked.preview.cases[0]?.files?.[column] ?? [];
      files[column] = await keep(
        session,
        named.map((each) => [each.name, documents.get(each.name) ?? new Blob([])]),
      );
      continue;
    }
    const paths = document ?? request.documents[name]?.map((path) => findDocument(path, beside(file))) ?? [];
    if (paths.length === 0) {
      const fix = `Add --document FILE, or give --dataset a column ${column} that names each case's files.`;
      throw invalid("quick_needs_files", `The form field ${name} uploads files. ${fix}`);
    }
    note(`Each question is sent with: ${oneLine(paths.map((path) => basename(path)).join(", "))}`);
    attached[column] = await keep(
      session,
      await Promise.all(paths.map(async (path) => [basename(path), await open(path)] as const)),
    );
  }
  return { documents, attached, files: { ...files, ...attached } };
}

async function keep(
  { api, project }: Session,
  named: (readonly [string, Blob])[],
): Promise<SampleCall["files"][string]> {
  const { id: dataset } = await api.put("/projects/{project}/datasets", { params: { project }, body: TEST_DOCUMENTS });
  const add = ([name, upload]: readonly [string, Blob]) =>
    api.post("/projects/{project}/datasets/{dataset}/documents", {
      params: { project, dataset },
      query: { name },
      upload,
    });
  return Promise.all(named.map(add));
}

/** What a case is called whose documents are the whole question. */
export function namesOf(files: SampleCall["files"]): string {
  return Object.values(files)
    .flatMap((documents) => documents.map(({ name }) => name))
    .join(", ");
}
