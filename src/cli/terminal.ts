import { stripVTControlCharacters, styleText } from "node:util";

export type Style = Parameters<typeof styleText>[0];

const CLEAR_LINE = "\r\x1b[K";

export const redrawsStatus = process.stderr.isTTY === true && process.env.TERM !== "dumb";

/** A command's result, on standard output. */
export function print(text = ""): void {
  showStatus("");
  process.stdout.write(`${text}\n`);
}

/** Progress and remarks, on standard error. */
export function note(text: string): void {
  showStatus("");
  process.stderr.write(`${text}\n`);
}

export function warn(text: string): void {
  note(`${paintNote("yellow", "warning:")} ${printable(text)}`);
}

/** At a terminal, a line that the next output replaces. */
export function showStatus(text: string): void {
  if (redrawsStatus) process.stderr.write(CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
}

export function paint(style: Style, text: string): string {
  return styleText(style, text, { stream: process.stdout });
}

export function paintNote(style: Style, text: string): string {
  return styleText(style, text, { stream: process.stderr });
}

/** Users' text must not drive the terminal, nor start a line with the `::` that CI runners obey. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd").replace(/^([ \t]*):(?=:)/gm, "$1: ");
}

export function oneLine(text: string, length = 100): string {
  const flat = printable(text.replace(/\s+/g, " ").trim());
  return flat.length > length ? `${flat.slice(0, length - 1).toWellFormed()}…` : flat;
}

/** Rows in aligned columns, the first as a heading. */
export function table(rows: string[][]): string {
  const widthOf = (cell: string): number => stripVTControlCharacters(cell).length;
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => widthOf(row[column] ?? ""))));
  const padded = (cell: string, column: number): string => cell + " ".repeat((widths[column] ?? 0) - widthOf(cell));
  const lines = rows.map((row) => `  ${row.map(padded).join("   ")}`.trimEnd());
  return lines.map((line, index) => (index === 0 ? paint("dim", line) : line)).join("\n");
}
