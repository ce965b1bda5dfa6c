import { basename } from "node:path";
import { createInterface } from "node:readline";
import { ApiError } from "../../client/client.ts";
import type { DatasetPreview } from "../../core/contracts/dataset.ts";
import { invalid } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import {
  fileQuestions,
  listedQuestions,
  type Questions,
  questionsProblem,
  typedQuestions,
} from "../../core/quick/questions.ts";
import type { Session } from "../connection/session.ts";
import { openFile } from "../files.ts";
import { note, warn } from "../terminal.ts";
import type { QuickOptions } from "./options.ts";

export interface CheckedQuestions {
  questions: Questions;
  preview: DatasetPreview;
}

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
      if (line.trim() === "") break;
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
  questions: Questions,
  source = "The questions",
): Promise<CheckedQuestions> {
  const request = { params: { project }, ...questions };
  const preview = await api.post("/projects/{project}/datasets/preview", request).catch((error) => {
    const isAboutFile = error instanceof ApiError && [400, 413, 422].includes(error.problem.status);
    throw isAboutFile ? invalid(error.problem.code, `${source}: ${error.message}`) : error;
  });
  const problem = questionsProblem(preview);
  if (problem) {
    const fix = preview.error ? "" : " Add --column input=NAME.";
    throw invalid(preview.error?.code ?? "missing_column", `${source}: ${problem}${fix}`);
  }
  for (const warning of preview.warnings) warn(`${source}: ${warning}`);
  return { questions, preview };
}
