import type { ReadOptions } from "../../contracts/dataset.ts";
import { AppError, invalid, messageOf } from "../../errors.ts";
import { parseExact, toJson, type Value } from "../../exact-json.ts";
import { isJsonObject, type JsonObject } from "../../json.ts";
import { columnKey, fieldNamed, mappedField } from "../columns/columns.ts";
import { located } from "../import/row-to-case.ts";
import { JsonSplitter, type JsonText, malformedJson } from "./json-splitter.ts";
import { recordRow, type Source, type SourceRow } from "./source.ts";

const LIST_OF_CASES = /"(?:cases|test_cases|tests|data|rows|items|examples|questions)"\s*:\s*(?=\[\s*[{"])/;

export function openJson(
  text: AsyncIterable<string>,
  sample: string,
  format: "json" | "jsonl",
  options: ReadOptions,
): Source {
  const splitter = new JsonSplitter(format === "json" ? wrapperLength(sample) : 0);
  const isText = textColumnTest(options);
  const toRow = (value: JsonText): SourceRow => caseRow(value, isText);
  const isList = /^\s*\[/.test(sample);
  async function* batches(): AsyncGenerator<SourceRow[]> {
    let first: SourceRow | undefined;
    let count = 0;
    for await (const piece of text) {
      const rows = splitter.push(piece).map(toRow);
      first ??= rows[0];
      count += rows.length;
      yield rows;
    }
    splitter.end();
    if (first && count === 1 && !isList && format === "json") assertNotByColumn(first);
  }
  const isLines = !isList && /\}[ \t]*\r?\n\s*\{/.test(sample);
  return { format: isLines ? "jsonl" : format, unit: "Line", batches: batches(), warnings: [] };
}

/** Data frames write a table as one object with a list for each column, which would pass for a single case. */
function assertNotByColumn({ headers, cells }: SourceRow): void {
  const lengths = cells.map((cell) => (typeof cell === "object" && cell && "0" in cell ? Object.keys(cell).length : 0));
  const hasInput = headers.some((header) => fieldNamed(header) === "input");
  if (!hasInput || !lengths.every((length) => length > 1 && length === lengths[0])) return;
  const fix = 'Write a list with an object for each case: [{"input": "…"}, …]. In pandas, use orient="records".';
  throw invalid("unsupported_format", `The file has a list of values for each column. ${fix}`);
}

/** The length of `{"name": "…", "cases":` in front of a list; 0 when the first object is itself a case. */
function wrapperLength(sample: string): number {
  const match = LIST_OF_CASES.exec(sample);
  if (!match || /\}[ \t]*\r?\n\s*\{/.test(sample)) return 0;
  const length = match.index + match[0].length;
  try {
    const isCase = (key: string): boolean => ["input", "turns"].includes(fieldNamed(key) ?? "");
    return Object.keys(JSON.parse(`${sample.slice(0, length)}0}`)).some(isCase) ? 0 : length;
  } catch {
    // The list is further inside, so it is one of a case's values.
    return 0;
  }
}

/** Ids and expected answers are text, in which 1.50 is not 1.5. */
function textColumnTest(options: ReadOptions): (name: string) => boolean {
  const isTextField = (field: string | undefined): boolean => field === "id" || field === "expected_output";
  const mapped = Object.entries(options.columns ?? {}).filter(([ours]) => isTextField(mappedField(ours)));
  const keys = new Set(mapped.map(([, theirs]) => columnKey(theirs)));
  return (name) => keys.has(columnKey(name)) || isTextField(fieldNamed(name));
}

function caseRow(json: JsonText, isText: (name: string) => boolean): SourceRow {
  const value = parseCase(json);
  const row = recordRow(toJson(value), "Line", json.line);
  if (typeof value === "string" || !/\d\.\d*0\s*[,}]/.test(json.text)) return row;
  const written = Object.values(toJson(value, () => true) as JsonObject);
  const cells = row.cells.map((cell, index) => {
    const isNumber = typeof (isJsonObject(cell) ? cell.answer : cell) === "number";
    return isNumber && isText(row.headers[index] as string) ? written[index] : cell;
  });
  return { ...row, cells, written };
}

function parseCase({ line, text }: JsonText): Value {
  try {
    return parseExact(text, "The value");
  } catch (error) {
    if (error instanceof AppError) throw located(error, `Line ${line}`);
    // The parser counts lines from the start of the case, not of the file.
    const [reason = "", within = "1"] = messageOf(error).split(/ (?:in JSON )?at position \d+ \(line (\d+)/);
    const oneLine = reason.replace(/\s+/g, " ").replace(/\.* is not valid JSON$/, "");
    throw malformedJson(line + Number(within) - 1, `${oneLine}.`);
  }
}
