import type { ColumnMapping, DatasetPreview, UploadQuery } from "../contracts/dataset.ts";
import { listNames } from "../datasets/columns/columns.ts";
import { likelyField } from "../datasets/columns/likely-field.ts";
import { assertNotLfsPointer } from "../datasets/read/git-lfs.ts";
import { findHeader, HEADER_SEARCH_ROWS, holdsNames } from "../datasets/read/header.ts";
import { withoutFence } from "../response/code-fence.ts";
import { decodeUtf8 } from "../text.ts";
import { splitTypedLine } from "./typed-line.ts";

/** Cases as the dataset routes take them. */
export interface Questions {
  upload: Blob;
  query: Pick<UploadQuery, "filename" | "columns" | "types" | "delimiter" | "header_row">;
}

export interface PreviewedQuestions {
  questions: Questions;
  preview: DatasetPreview;
}

/** A spreadsheet puts a cell in quotes when it holds a line break or a tab. */
const QUOTED_CELL = /(?<=^|\t)"[^"]*(?:""[^"]*)*"(?=\t|$)/gm;
const ROW = new RegExp(`(?:${QUOTED_CELL.source}|[^\\t\\n]+|\\t)+`, "gm");

/** Typed lines and pasted columns, with or without a header, as a table for the dataset reader. */
export function typedQuestions(written: string): Questions {
  const text = withoutFence(written).replace(/\r\n?/g, "\n");
  const rows = (text.match(ROW) ?? []).filter((row) => row.trim() !== "");
  const widths = rows.map((row) => row.replace(QUOTED_CELL, "").split("\t").length);
  const width = widths.reduce((most, each) => Math.max(most, each), 2);
  const header = headerIn(rows, widths.some((each) => each > 1) ? /\t/ : /[,;]/);
  if (header && header.width > 1 && widths[header.index] === 1)
    return { upload: new Blob([text]), query: { filename: "questions.csv" } };

  const hasOwnNames = header !== undefined && header.width > 1;
  const names = ["input", "expected_output", ...Array.from({ length: width - 2 }, (_, index) => `column_${index + 3}`)];
  const start = header ? header.index + 1 : 0;
  const cases = rows.slice(start).map((row, index) => {
    const isPasted = widths[start + index] !== 1 || /[\n\t]/.test(row);
    return isPasted ? row.replace(/^ +| +$/g, "") : splitTypedLine(row).map(quoted).join("\t");
  });
  const top = [...rows.slice(0, header?.index ?? 0).map(quoted), hasOwnNames ? rows[start - 1] : names.join("\t")];
  const query = { filename: "questions.tsv", delimiter: "\t", header_row: top.length } as const;
  return { upload: new Blob([[...top, ...cases].join("\n")]), query };
}

function quoted(cell: string): string {
  return `"${cell.replaceAll('"', '""')}"`;
}

/** Any row may be a case here, so a header must name a question or an answer. "Question, if I may: why?" does not. */
function headerIn(rows: string[], separator: RegExp): { index: number; width: number } | undefined {
  const grid = rows.slice(0, HEADER_SEARCH_ROWS).map((row, index) => ({
    number: index + 1,
    cells: row.split(separator).map((cell) => cell.replaceAll('"', "").trim()),
  }));
  const found = findHeader(grid, {});
  if (!found || !holdsNames(found) || rows.slice(0, found.number - 1).some((row) => /[?？]|=>/.test(row)))
    return undefined;
  const fields = found.cells.map((cell) =>
    String(cell).length > 1 || found.filled > 1 ? likelyField(String(cell)) : undefined,
  );
  // "A" is a header only beside "Q": after a question, it is an answer.
  const namesAnswer =
    found.filled > 1 &&
    found.cells.some((cell, index) => fields[index] === "expected_output" && String(cell).length > 1);
  const isHeader = fields.includes("input") || fields.includes("turns") || (namesAnswer && separator.test("\t"));
  return isHeader ? { index: found.number - 1, width: found.filled } : undefined;
}

export function listedQuestions(questions: string[]): Questions {
  const records = questions.map((question) => {
    const [input, expected] = splitTypedLine(question);
    return `${JSON.stringify({ input, expected_output: expected || undefined })}\n`;
  });
  return { upload: new Blob(records), query: { filename: "questions.jsonl" } };
}

/** A .txt file is read as if it were typed, unless columns are named. */
export async function fileQuestions(filename: string, upload: Blob, columns: ColumnMapping = {}): Promise<Questions> {
  if (!/\.txt$/i.test(filename) || Object.keys(columns).length > 0)
    return withColumns({ upload, query: { filename } }, columns);
  const text = decodeUtf8(await upload.arrayBuffer(), filename);
  assertNotLfsPointer(text, filename);
  return typedQuestions(text);
}

export function withColumns({ upload, query }: Questions, columns: ColumnMapping): Questions {
  return { upload, query: { ...query, columns: JSON.stringify({ ...columns, ...JSON.parse(query.columns ?? "{}") }) } };
}

/** Reads the questions, and again if that left unbound a column that is likely the questions or their answers. */
export async function previewQuestions(
  given: Questions,
  read: (questions: Questions) => Promise<DatasetPreview>,
  fileColumns: string[] = [],
): Promise<PreviewedQuestions> {
  const preview = await read(given);
  const guessed = guessColumns(preview, given.query.header_row !== undefined);
  const files = fileColumns.filter((column) => preview.columns.some(({ name }) => name === column));
  if (Object.keys(guessed).length + files.length === 0) return { questions: given, preview };
  const questions = withColumns(given, guessed);
  if (files.length > 0)
    questions.query.types = JSON.stringify(Object.fromEntries(files.map((column) => [column, "file"])));
  return { questions, preview: await read(questions) };
}

function guessColumns({ columns, mapping }: DatasetPreview, isPasted: boolean): ColumnMapping {
  const guessed: ColumnMapping = {};
  const free = (): string[] =>
    columns.map(({ name }) => name).filter((name) => !Object.values({ ...mapping, ...guessed }).includes(name));
  const open = (["input", "expected_output"] as const).filter(
    (field) => !(field in mapping || (field === "input" && mapping.turns)),
  );
  for (const field of open) {
    const likely = free().filter((name) => likelyField(name) === field);
    // Beside an "answer", which may be a recorded one, a "ground truth" or a "correct answer" is the expected one.
    const name =
      likely.find((each) => /expected|correct|right|ideal|gold|reference|truth|target/i.test(each)) ?? likely[0];
    if (name) guessed[field] = name;
  }
  // Two pasted columns are a question and its answer, whatever the other is called.
  const [other] = free();
  const unfilled = open.find((field) => !(field in guessed));
  return isPasted && columns.length === 2 && other && unfilled ? { ...guessed, [unfilled]: other } : guessed;
}

/** Why these cases cannot be asked as they are. */
export function questionsProblem({ error, mapping, columns }: DatasetPreview): string | undefined {
  if (error) return error.message;
  // An extractor is asked nothing but its documents.
  if (mapping.input || mapping.turns || columns.some(({ type }) => type === "file")) return undefined;
  return `Say which column holds the questions: ${listNames(columns.map(({ name }) => name))}.`;
}
