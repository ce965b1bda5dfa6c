import { assertNotLfsPointer } from "../../datasets/read/git-lfs.ts";
import { invalid, tooLarge } from "../../errors.ts";
import { assertShallow, parseJson } from "../../json.ts";
import { formatMegabytes, LIMITS } from "../../limits.ts";
import { decodeUtf8 } from "../../text.ts";
import { parseYamlFile } from "../../validation/yaml-file.ts";
import { Entry } from "./entry.ts";

/** The configuration's folder. Paths have forward slashes. */
export interface ConfigFolder {
  open(path: string): Promise<Blob | undefined>;
  /** The paths that fit a pattern with `*`, `**` or `{a,b}`. */
  find(pattern: string): Promise<string[]>;
}

export interface NamedFile {
  path: string;
  bytes: Blob;
}

export const SCRIPT = /^(?:exec|python|golang|ruby|package):|\.(?:[cm]?[jt]s|py|rb|go|sh)(?::[\w.]+)?$/;
export const NEVER_RUN = "This is code, which is never run.";

export function isFileReference(value: unknown): value is `file://${string}` {
  return typeof value === "string" && value.startsWith("file://");
}

/** The files that `written` names. One that is missing stops the import, since its tests would be missed. */
export async function openFiles(folder: ConfigFolder, entry: Entry, written = entry.text ?? ""): Promise<NamedFile[]> {
  const pattern = written.replace(/^file:\/\//, "").replaceAll("\\", "/");
  if (SCRIPT.test(pattern)) throw entry.obstacle(NEVER_RUN);
  if (/^\w{2,}:\/\//.test(pattern)) throw entry.obstacle("Nothing is fetched. Download it, and name the file.");
  if (pattern.includes("{{")) throw entry.obstacle("The file's name is a template. Write it out.");
  const paths = /[*{]/.test(pattern) ? (await folder.find(pattern)).sort() : [pattern];
  const files = await Promise.all(paths.map(async (path) => ({ path, bytes: await folder.open(path) })));
  if (files.length > 0 && files.every(({ bytes }) => bytes)) return files as NamedFile[];
  throw invalid("missing_file", `${entry.note("").place}: There is no file ${pattern}.`);
}

export async function textOfFile({ path, bytes }: NamedFile): Promise<string> {
  if (bytes.size > LIMITS.configBytes) {
    throw tooLarge("file_too_large", `${path} is over the limit of ${formatMegabytes(LIMITS.configBytes)}.`);
  }
  const text = decodeUtf8(await bytes.arrayBuffer(), path);
  assertNotLfsPointer(text, path);
  return text;
}

/** YAML, JSON or JSON Lines. */
export async function readData(file: NamedFile): Promise<Entry> {
  const { path } = file;
  const text = await textOfFile(file);
  if (!/\.jsonl$/i.test(path)) {
    const { value, lineOf } = parseYamlFile(path, text);
    return new Entry({ path, root: value, placeOf: (steps, at) => `${path}:${lineOf(steps)}${at && `: ${at}`}` });
  }
  const lines = text.split(/\r\n?|\n/).flatMap((line, index) => (line.trim() ? [{ line, number: index + 1 }] : []));
  const root = lines.map(({ line, number }) => {
    const value = parseJson(line);
    if (value === undefined) throw invalid("invalid_syntax", `${path}:${number}: This line is not valid JSON.`);
    return value;
  });
  assertShallow(root, path);
  const placeOf = ([index]: string[], at: string): string =>
    `${path}:${lines[Number(index)]?.number ?? 1}${at.replace(/^\[\d+\]/, "").replace(/^\./, ": ")}`;
  return new Entry({ path, root, placeOf });
}

/** A list's items, with what a `file://` item holds in its place. */
export async function itemsOf(folder: ConfigFolder, list: Entry): Promise<Entry[]> {
  const items: Entry[][] = [];
  for (const item of list.items) {
    const files =
      isFileReference(item.value) && /\.(?:ya?ml|jsonl?)$/i.test(item.value) && (await openFiles(folder, item));
    items.push(files ? (await Promise.all(files.map(readData))).flatMap((data) => data.items) : [item]);
  }
  return items.flat();
}

/** The value itself, or the data in the file that it names. */
export async function dataOf(folder: ConfigFolder, entry: Entry): Promise<Entry> {
  const [file] = isFileReference(entry.value) ? await openFiles(folder, entry) : [];
  return file ? readData(file) : entry;
}
