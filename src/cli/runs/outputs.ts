import { accessSync, constants, mkdirSync, statSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { REPORT_FORMATS, type ReportFormat } from "../../core/contracts/comparison.ts";
import { invalid } from "../../core/errors.ts";
import { fileError, writeWhole } from "../files.ts";
import { note } from "../terminal.ts";

export interface Output<Format extends string> {
  path: string;
  format: Format;
}

/** Checks the files up front, so that an hour's run does not end on a mistyped name. */
export function planOutputs<Format extends string>(paths: string[], formats: readonly Format[]): Output<Format>[] {
  return paths.map((path) => {
    const format = formats.find((candidate) => extname(path).toLowerCase() === `.${candidate}`);
    if (!format) {
      const known = formats.map((candidate) => `.${candidate}`).join(", ");
      throw invalid("unknown_format", `--output ${path}: the extension picks the format. Use one of ${known}.`);
    }
    assertWritable(path);
    return { path, format };
  });
}

export function planReports(paths: string[] = []): Output<ReportFormat>[] {
  return planOutputs(paths, REPORT_FORMATS);
}

export function assertWritable(path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
  } catch (error) {
    throw fileError("write", path, error);
  }
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw fileError("write", path, { code: "EISDIR" });
}

export function assertKeepsInputs(outputs: { path: string }[], inputs: (string | undefined)[]): void {
  const clash = outputs.find(({ path }) => inputs.some((input) => input && resolve(input) === resolve(path)));
  if (clash) throw invalid("overwrites_input", `--output ${clash.path} would replace an input. Choose another name.`);
}

export async function saveDownload(path: string, download: Response): Promise<void> {
  await writeWhole(path, download.body ?? []);
  note(`Wrote ${path}`);
}
