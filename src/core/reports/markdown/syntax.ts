import { shortened } from "../../text.ts";

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_BYTES = 60_000;
const FIELD_LENGTH = 600;
/** An underscore inside a word means nothing to Markdown, and escaping it would hide ids from a search. */
const MARKUP = /[\\`*[\]<>&|~$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
/** GitHub makes mentions, links and references of these even when they are escaped. */
const LINK_STARTS = /@|#(?=\d)|:(?=\/\/)|www(?=\.)/gi;

/** Text for the middle of a line, with nothing in it that Markdown acts on. */
export function plain(text: string): string {
  return text.replace(/\s+/g, " ").replace(MARKUP, "\\$&").replace(LINK_STARTS, "$&&#8203;");
}

/** Named pieces of text in one code block, whose fence is longer than any that they hold. */
export function fieldBlock(fields: [name: string, text: string | null][]): string {
  const lines = fields.flatMap(([name, text]) =>
    text === null
      ? []
      : `${name}:`.padEnd(10) + shortened(text, FIELD_LENGTH).replace(/\r\n?|\n/g, `\n${" ".repeat(10)}`),
  );
  const body = lines.join("\n");
  const longest = (body.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${body}\n${fence}`;
}

export function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n");
}

export function folded(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

export function bullets(lines: string[]): string {
  return lines.map((line) => `- ${plain(line)}`).join("\n");
}

/** Whole blocks, for as long as they fit in a comment on a pull request. */
export async function* fitted(blocks: AsyncIterable<string>): AsyncGenerator<string> {
  const encoder = new TextEncoder();
  let bytes = 0;
  for await (const block of blocks) {
    bytes += encoder.encode(block).length + 2;
    if (bytes > MAX_BYTES) {
      yield "The rest does not fit in a comment. The HTML report has all of it.\n";
      return;
    }
    if (block) yield `${block}\n\n`;
  }
}
