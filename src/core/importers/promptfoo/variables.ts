import { tooLarge } from "../../errors.ts";
import type { Json, JsonObject } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import { formatCount } from "../../text.ts";
import type { Entry } from "./entry.ts";
import { type ConfigFolder, isFileReference, NEVER_RUN, openFiles, readData, textOfFile } from "./files.ts";
import type { Test } from "./tests.ts";

const NOT_TEXT =
  /\.(?:pdf|png|jpe?g|gif|webp|bmp|svg|tiff?|ico|avif|hei[cf]|mp[34]|m4a|wav|ogg|flac|aac|webm|mov|avi|mkv)$/i;
const MOST_RESOLUTIONS = 5;

export function assertFewCases(count: number): void {
  if (count <= LIMITS.cases) return;
  throw tooLarge("too_many_cases", `The tests make over ${formatCount(LIMITS.cases)} cases, which is the limit.`);
}

/** A variable that is a list of texts, or a pattern of files, makes a case for each. */
export async function variableSets(test: Test, folder: ConfigFolder): Promise<JsonObject[]> {
  const expands = test.option("disableVarExpansion").value !== true;
  let sets: JsonObject[] = [{}];
  for (const [name, entry] of test.vars) {
    const isChoice = expands && Array.isArray(entry.value) && typeof entry.value[0] === "string";
    const values: Json[] = [];
    for (const each of isChoice ? entry.items : [entry]) values.push(...(await valuesOf(each, folder)));
    assertFewCases(sets.length * values.length);
    sets = sets.flatMap((set) => values.map((value) => ({ ...set, [name]: value })));
  }
  return sets.map(resolved);
}

async function valuesOf(entry: Entry, folder: ConfigFolder): Promise<Json[]> {
  const { value = null } = entry;
  if (typeof value !== "string") return [value];
  if (value.startsWith("package:")) throw entry.obstacle(NEVER_RUN);
  if (!isFileReference(value)) return [value.replace(/\n$/, "")];
  if (NOT_TEXT.test(value)) throw entry.obstacle("Only text files are read. Send a document from a file column.");
  const texts = (await openFiles(folder, entry)).map(async (file) =>
    /\.ya?ml$/.test(file.path) ? JSON.stringify((await readData(file)).value ?? null) : (await textOfFile(file)).trim(),
  );
  return Promise.all(texts);
}

/** A variable may name others. */
function resolved(set: JsonObject): JsonObject {
  const variables = new Map(Object.entries(set));
  const fill = (written: string, name: string): string => (variables.has(name) ? String(variables.get(name)) : written);
  for (let round = 0; round < MOST_RESOLUTIONS; round += 1) {
    for (const [name, value] of variables) {
      const isOpen = typeof value === "string" && value.length < LIMITS.caseBytes;
      if (isOpen) variables.set(name, value.replace(/\{\{\s*(\w+)\s*\}\}/, fill));
    }
  }
  return Object.fromEntries(variables);
}
