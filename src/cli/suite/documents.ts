import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { invalid } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Session } from "../connection/session.ts";
import { openFile } from "../files.ts";
import { showStatus } from "../terminal.ts";
import type { LoadedSuite } from "./load-suite.ts";

/** Uploads the documents that a dataset's cells name, once all of them are found. */
export async function uploadDocuments(
  { api, project }: Session,
  dataset: string,
  names: string[],
  suite: LoadedSuite,
): Promise<void> {
  const folders = documentFolders(suite);
  const documents = names.map((name) => ({ name, path: findDocument(name, folders) }));
  for (const [index, { name, path }] of documents.entries()) {
    showStatus(`Uploading document ${index + 1} of ${documents.length}`);
    await api.post("/projects/{project}/datasets/{dataset}/documents", {
      params: { project, dataset },
      query: { name },
      upload: await openFile(path, LIMITS.documentBytes),
    });
  }
}

function documentFolders({ file, content, cases }: LoadedSuite): string[] {
  if (content.dataset.documents) return [file.resolve(content.dataset.documents)];
  const beside = cases && (statSync(cases.path).isDirectory() ? cases.path : dirname(cases.path));
  return [...new Set([dirname(file.path), beside ?? dirname(file.path)])];
}

/** A dataset may come from anyone, so a cell cannot send a file from elsewhere on this machine. */
export function findDocument(name: string, folders: string[]): string {
  const fix = 'Correct the cell, or name the folder that holds the documents with "documents" under "dataset".';
  const path = folders.map((folder) => resolve(folder, name.replaceAll("\\", "/"))).find(existsSync);
  const places = folders.map((folder) => resolve(folder)).join(" or ");
  if (!path)
    throw invalid("document_missing", `The dataset names the document "${name}", which is not in ${places}. ${fix}`);
  const real = realpathSync(path);
  if (folders.some((folder) => existsSync(folder) && real.startsWith(realpathSync(folder) + sep))) return real;
  throw invalid("document_outside", `The dataset names the document "${name}", which is outside ${places}. ${fix}`);
}
