import { basename } from "node:path";
import { createInterface } from "node:readline";
import { ApiError } from "../../client/client.ts";
import type { DatasetPreview } from "../../core/contracts/dataset.ts";
import { shownInput } from "../../core/datasets/shown-input.ts";
import { invalid } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import {
  fileQuestions,
  listedQuestions,
  type PreviewedQuestions,
  previewQuestions,
  type Questions,
  questionsProblem,
  typedQuestions,
} from "../../core/quick/questions.ts";
import { counted } from "../../core/text.ts";
import type { Session } from "../connection/session.ts";
import { openFile } from "../files.ts";
import { note, oneLine, warn } from "../terminal.ts";
import type { QuickOptions } from "./options.ts";

const SHOWN_CASES = 3;

export async function givenQuestions({ question, dataset, column }: QuickOptions): Promise<Questions | undefined> {
  if (question) return listedQuestions(question);
  return dataset ? fileQuestions(basename(dataset), await openFile(dataset, LIMITS.datasetBytes), column) : undefined;
}

/** At a terminal, those that the user types. Otherwise, or if there are none, the captured one. */
export async function askForQuestions(captured: string): Promise<Questions> {
  const typed: string[] = [];
  if (process.stdin.isTTY && process.stderr.isTTY && !process.stdin.readableEnded) {
    note('\nType questions, one a line, or "question => expected answer". An empty line starts the run.');
    const lines = createInterface({ input: process.stdin, terminal: false });
    for await (const line of lines) {
      // A pasted cell in quotes may hold an empty line.
      if (line.trim() === "" && !/(?:^|[\t\n])"(?![\t\n])(?:[^"]|"")+$/.test(typed.join("\n"))) break;
      typed.push(line);
    }
    lines.close();
  }
  if (typed.length > 0) return typedQuestions(typed.join("\n"));
  if (!captured) throw invalid("no_cases", "There is no question to ask. Give some with --question or --dataset.");
  note("Asking only the command's own question. Give more with --question or --dataset.");
  return { upload: new Blob([JSON.stringify({ input: captured })]), query: { filename: "questions.jsonl" } };
}

export async function checkQuestions(
  { api, project }: Session,
  given: Questions,
  source = "The questions",
  fileColumns: string[] = [],
): Promise<PreviewedQuestions> {
  const read = (questions: Questions): Promise<DatasetPreview> =>
    api.post("/projects/{project}/datasets/preview", { params: { project }, ...questions });
  const { questions, preview } = await previewQuestions(given, read, fileColumns).catch((error) => {
    const isAboutFile = error instanceof ApiError && [400, 413, 422].includes(error.problem.status);
    throw isAboutFile ? invalid(error.problem.code, `${source}: ${error.message}`) : error;
  });
  const problem = questionsProblem(preview);
  if (problem) {
    const fix = preview.error ? "" : " Add --column input=NAME.";
    throw invalid(preview.error?.code ?? "missing_column", `${source}: ${problem}${fix}`);
  }
  for (const warning of preview.warnings) warn(`${source}: ${warning}`);
  showFirstCases(preview);
  return { questions, preview };
}

function showFirstCases({ case_count, cases, columns, mapping }: DatasetPreview): void {
  const expected = columns.find(({ name }) => name === mapping.expected_output);
  const answers = expected?.filled ? `${counted(expected.filled, "expected answer")}` : "no expected answers";
  note(`Read ${counted(case_count, "question")} and ${answers}:`);
  for (const { expected_output, ...item } of cases.slice(0, SHOWN_CASES)) {
    const answer = expected_output === undefined ? "" : `  (expected: ${oneLine(expected_output, 40)})`;
    note(`  ${oneLine(shownInput(item), 60)}${answer}`);
  }
}
