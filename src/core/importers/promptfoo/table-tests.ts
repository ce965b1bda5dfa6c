import { isBlank } from "../../datasets/cells/cell-types.ts";
import { openFile } from "../../datasets/read/open-file.ts";
import type { SourceRow } from "../../datasets/read/source.ts";
import { AppError, invalid } from "../../errors.ts";
import { asText, type JsonObject } from "../../json.ts";
import { ASSERTION_TYPES } from "../../scoring/promptfoo/assertion.ts";
import { Entry, type Notes } from "./entry.ts";
import { type NamedFile, SCRIPT } from "./files.ts";
import { JUDGED_TYPES } from "./judged-checks.ts";

/** A cell that starts with one of these is an assertion. Any other cell is the text to equal. */
const OTHER_TYPES = [
  "javascript|python|ruby|webhook",
  "is-html|(?:contains|is)-(?:sql|xml)|is-valid-(?:(?:openai-)?function|openai-tools)-call|finish-reason",
  "meteor|perplexity(?:-score)?|similar:(?:dot|euclidean)",
  "(?:agent|search)-rubric|classifier|conversation-relevance|guardrails|moderation|pi",
  "skill-used|tool-call-f1|trace-(?:error-spans|span-count|span-duration)|trajectory:[a-z-]+",
];
const TYPES = [...OTHER_TYPES, "similar:cosine", ...ASSERTION_TYPES, ...JUDGED_TYPES].join("|");
const TYPED_CELL = new RegExp(String.raw`^((?:not-)?(?:${TYPES}))(?:\((\d+(?:\.\d+)?)\))?(?::(.*))?$`, "s");
/** In a cell, these have a threshold of 0.75 unless they state one: even a distance, and a time. */
const HAS_CELL_THRESHOLD = /^(?:not-)?(?:answer-relevance|context-\w+|cost|latency|levenshtein|rouge-\w)$/;

const SPECIAL_COLUMN =
  /^__?expected|^__(?:prefix|suffix|description|providerOutput|metric|threshold|metadata|config)\b/i;

/** The rows of a CSV file or a workbook, as tests. */
export async function readTableTests(
  { path, bytes }: NamedFile,
  sheet: string | undefined,
  notes: Notes,
): Promise<Entry[]> {
  const tests: Entry[] = [];
  // These names tell the header from a title above it.
  const columns = { first: "__expected", second: "__expected1" };
  try {
    const source = await openFile(chunksOf(bytes), { filename: path, sheet, columns });
    for await (const rows of source.batches) for (const row of rows) tests.push(testOfRow(path, row));
    for (const message of source.warnings) notes({ place: path, message });
  } catch (error) {
    throw error instanceof AppError ? invalid(error.code, `${path}: ${error.message}`) : error;
  }
  return tests;
}

async function* chunksOf(bytes: Blob): AsyncGenerator<Uint8Array> {
  yield new Uint8Array(await bytes.arrayBuffer());
}

function testOfRow(path: string, { place, headers, cells }: SourceRow): Entry {
  const row = headers.map((header, index) => [header.trim(), asText(cells[index] ?? "")] as const);
  const cellOf = (wanted: string): string | undefined =>
    row.find(([name, cell]) => name.toLowerCase() === wanted.toLowerCase() && cell)?.[1];
  // promptfoo would send "__Expected" as a variable, and pass the test with nothing checked.
  const expected = row.filter(([name, cell]) => /^__?expected/i.test(name) && !isBlank(cell));
  const assert = expected.map(([, cell], index) => {
    const threshold =
      cellOf(`__config:__expected${index + 1}:threshold`) ?? (index === 0 && cellOf("__config:__expected:threshold"));
    return {
      ...assertionOfCell(cell.trim()),
      metric: cellOf("__metric") ?? null,
      ...(threshold && { threshold: numberIn(threshold) }),
    };
  });
  const metadata = row.flatMap(([name, cell]) => {
    const [, key, isList] = /^__metadata:(.+?)(\[\])?$/.exec(name) ?? [];
    return key && !isBlank(cell)
      ? [[key, isList ? cell.split(/(?<!\\),/).map((item) => item.trim().replaceAll("\\,", ",")) : cell]]
      : [];
  });
  const threshold = cellOf("__threshold")?.trim();
  const root = {
    vars: Object.fromEntries(row.filter(([name]) => !SPECIAL_COLUMN.test(name))),
    assert,
    description: cellOf("__description") ?? null,
    providerOutput: cellOf("__providerOutput") ?? null,
    threshold: threshold ? numberIn(threshold) : null,
    options: { prefix: cellOf("__prefix") ?? null, suffix: cellOf("__suffix") ?? null },
    metadata: Object.fromEntries(metadata),
  };
  const placeOf = ([key, inner]: string[]): string => {
    const column = key === "assert" ? expected[Number(inner)]?.[0] : key === "vars" ? inner : key && `__${key}`;
    return `${path}: row ${place}${column ? `, column "${column}"` : ""}`;
  };
  return new Entry({ path, root, placeOf });
}

/** Text that is no number stays text, to be refused in its place. */
function numberIn(cell: string): number | string {
  // "0,5" is a half, and "1,500" could be either.
  const number = Number(cell.replace(/(?<=^\s*0),|,(?=\d\d?\s*$)/, "."));
  return cell.trim() && Number.isFinite(number) ? number : cell;
}

function assertionOfCell(cell: string): JsonObject {
  if (/^(?:fn|eval):/.test(cell) || (cell.startsWith("file://") && SCRIPT.test(cell)))
    return { type: "javascript", value: cell };
  if (cell.startsWith("grade:")) return { type: "llm-rubric", value: cell.slice("grade:".length) };
  const [, type, stated, value] = TYPED_CELL.exec(cell) ?? [];
  if (!type) return { type: "equals", value: cell };
  const usual = /^(?:not-)?similar$/.test(type) ? 0.8 : HAS_CELL_THRESHOLD.test(type) ? 0.75 : null;
  const threshold = stated === undefined ? usual : Number(stated);
  if (value && /contains-(?:all|any)$/.test(type)) return { type, value: splitValues(value) ?? value };
  return { type, value: type.endsWith("-json") ? (value ?? null) : (value?.trim() ?? null), threshold };
}

/** `a, "b, c"` is two values. Nothing, if a quote is left open or text follows one. */
export function splitValues(text: string): string[] | undefined {
  const fields = [...text.matchAll(/[\s,]*(?:"((?:\\["\\]|""|[^"])*)"\s*(?=,|$)|([^\s,"][^,]*)|$)/gy)];
  if (fields.reduce((length, [field]) => length + field.length, 0) < text.length) return undefined;
  return fields.flatMap(([, quoted, bare]) => quoted?.replace(/\\(["\\])|"(")/g, "$1$2") ?? bare?.trim() ?? []);
}
