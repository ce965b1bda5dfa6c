import type { SourceDocument } from "../../contracts/drafting.ts";
import { assertNotLfsPointer, LFS_SIGNATURE_LENGTH } from "../../datasets/read/git-lfs.ts";
import { encodingOfMark } from "../../datasets/read/text.ts";
import { invalid, tooLarge } from "../../errors.ts";
import { formatMegabytes, LIMITS } from "../../limits.ts";

const MARKDOWN = ["md", "markdown", "mdx"];
const HTML = ["html", "htm", "xhtml"];
export const DOCUMENT_EXTENSIONS = ["txt", "text", "rst", "adoc", ...MARKDOWN, ...HTML, "pdf"];

const SIGNATURE_LENGTH = Math.max(1024, LFS_SIGNATURE_LENGTH);

export function extensionOf(name: string): string {
  return /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "";
}

/**
 * A file's words, in the form that the API takes. It runs where the file is, in a browser or the command line, and loads
 * each library only for a file that needs it: PDF.js alone is larger than the Worker could afford at each start.
 */
export async function readDocument(name: string, file: Blob): Promise<SourceDocument> {
  if (file.size > LIMITS.documentBytes) {
    throw tooLarge("file_too_large", `${name} is over the limit of ${formatMegabytes(LIMITS.documentBytes)}.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name, text: (await textOf(name, bytes)).toWellFormed() };
}

async function textOf(name: string, bytes: Uint8Array): Promise<string> {
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE_LENGTH));
  assertNotLfsPointer(start, name);
  const extension = extensionOf(name);
  if (start.startsWith("%PDF-") || extension === "pdf") return (await import("./pdf.ts")).textOfPdf(name, bytes);

  const text = decode(name, bytes, start).replace(/\r\n?/g, "\n");
  const isMarkdown = MARKDOWN.includes(extension);
  const isHtml = HTML.includes(extension) || /^\s*<(?:!doctype html|html)\b/i.test(text);
  if (!isMarkdown && !isHtml) return text;
  const { textOfHtml, textOfMarkdown } = await import("./markup.ts");
  try {
    return isMarkdown ? textOfMarkdown(text) : textOfHtml(text);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw invalid("unsupported_format", `${name} is nested too deeply to read. Save it as plain text.`);
  }
}

function decode(name: string, bytes: Uint8Array, start: string): string {
  const marked = encodingOfMark(start);
  if ((!marked && start.includes("\0")) || start.startsWith("{\\rtf")) {
    throw invalid("unsupported_format", `${name} is not text, Markdown, HTML or PDF. Save it as one of those.`);
  }
  const encoding = marked ?? /<meta\b[^>]*charset=["']?([\w-]+)/i.exec(start)?.[1] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: false }).decode(bytes);
  } catch {
    const fix = "Save it again with the encoding UTF-8.";
    throw invalid("not_utf8", `${name} is not ${encoding.toUpperCase()} text. ${fix}`);
  }
}
