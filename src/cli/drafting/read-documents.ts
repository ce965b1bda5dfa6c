import { readdir, stat } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import type { SourceDocument } from "../../core/contracts/drafting.ts";
import { DOCUMENT_EXTENSIONS, extensionOf, readDocument } from "../../core/drafting/read/read-document.ts";
import { AppError, invalid, tooLarge } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { formatCount } from "../../core/text.ts";
import { fileError, openFile } from "../files.ts";
import { showStatus, warn } from "../terminal.ts";

/** Files, and the documents in folders at any depth. One that cannot be read stops it only if it was named itself. */
export async function readDocuments(paths: string[]): Promise<SourceDocument[]> {
  const named = new Set(paths.map((path) => resolve(path)));
  const files = new Set((await Promise.all(paths.map(filesAt))).flat().map((path) => resolve(path)));
  if (files.size > LIMITS.draftingDocuments) {
    const counts = `${formatCount(files.size)} documents, and the limit is ${formatCount(LIMITS.draftingDocuments)}`;
    throw tooLarge("too_many_documents", `There are ${counts}. Name a smaller folder.`);
  }
  const root = commonFolder([...files]);
  const documents: SourceDocument[] = [];
  for (const path of files) {
    // A name goes into each case, so it tells nothing of where the files lie on this machine.
    const name = relative(root, path).replaceAll(sep, "/");
    showStatus(`Reading ${name}`);
    try {
      documents.push(await readDocument(name, await openFile(path, LIMITS.documentBytes)));
    } catch (error) {
      if (named.has(path) || !(error instanceof AppError)) throw error;
      warn(`Left out: ${error.message}`);
    }
  }
  return documents;
}

async function filesAt(path: string): Promise<string[]> {
  const stats = await stat(path).catch((error) => {
    throw fileError("read", path, error);
  });
  const files = stats.isDirectory() ? await documentsIn(path) : [path];
  if (files.length > 0) return files;
  throw invalid("no_documents", `${path} holds no text, Markdown, HTML or PDF file.`);
}

async function documentsIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) => {
    throw fileError("read", folder, error);
  });
  const files: string[][] = [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) files.push(await documentsIn(path));
    else if (DOCUMENT_EXTENSIONS.includes(extensionOf(path))) files.push([path]);
  }
  return files.flat();
}

function commonFolder([first = "", ...others]: string[]): string {
  const parts = first.split(sep).slice(0, -1);
  while (parts.length > 1 && others.some((path) => !path.startsWith(parts.join(sep) + sep))) parts.pop();
  return parts.join(sep) + sep;
}
