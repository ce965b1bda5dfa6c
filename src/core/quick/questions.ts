import type { ColumnMapping, DatasetPreview, UploadQuery } from "../contracts/dataset.ts";
import { fieldNamed, listNames } from "../datasets/columns.ts";
import { decodeUtf8 } from "../text.ts";

/** Cases as the dataset routes take them. */
export interface Questions {
  upload: Blob;
  query: Pick<UploadQuery, "filename" | "columns">;
}

const AT_TAB = /\t(.*)/s;
const AT_ARROW = /(?:\s=>|=>\s)(.*)/s;

/** One question a line, and after a tab or ` => ` its expected answer. Under a header, the text is a table. */
export function typedQuestions(text: string): Questions {
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() !== "");
  const cells = (lines[0] ?? "").split(/[\t,;]/);
  // "Question, if I may: why?" is no header.
  const isTable = cells.every(isColumnName) && cells.some((cell) => fieldNamed(cell.replaceAll('"', "")) === "input");
  if (isTable && cells.length > 1) return { upload: new Blob([text]), query: { filename: "questions.csv" } };
  return listedQuestions(isTable ? lines.slice(1) : lines);
}

function isColumnName(cell: string): boolean {
  return !/[?!？]/.test(cell);
}

export function listedQuestions(questions: string[]): Questions {
  const records = questions.map((written) => {
    const question = written.trim();
    const [input = "", expected = ""] = question.split(question.includes("\t") ? AT_TAB : AT_ARROW);
    return { input: input.trim(), expected_output: expected.trim() || undefined };
  });
  const upload = new Blob(records.map((record) => `${JSON.stringify(record)}\n`));
  return { upload, query: { filename: "questions.jsonl" } };
}

/** A .txt file is read as if it were typed, unless columns are named. */
export async function fileQuestions(filename: string, upload: Blob, columns: ColumnMapping = {}): Promise<Questions> {
  if (!/\.txt$/i.test(filename) || Object.keys(columns).length > 0) {
    return { upload, query: { filename, columns: JSON.stringify(columns) } };
  }
  return typedQuestions(decodeUtf8(await upload.arrayBuffer(), filename));
}

/** Why these cases cannot be asked as they are. */
export function questionsProblem({ error, mapping, columns }: DatasetPreview): string | undefined {
  if (error) return error.message;
  if (mapping.input || mapping.turns) return undefined;
  return `Say which column holds the questions: ${listNames(columns.map(({ name }) => name))}.`;
}
