import type { DatasetFormat, ReadOptions } from "../../contracts/dataset.ts";
import { invalid } from "../../errors.ts";
import { isFenced, streamWithoutFence, withoutFence } from "../../response/code-fence.ts";
import { openDelimited } from "./delimited.ts";
import { assertNotLfsPointer, LFS_SIGNATURE_LENGTH } from "./git-lfs.ts";
import { openJson } from "./json-cases.ts";
import { lengthOf, peek } from "./peek.ts";
import type { Source } from "./source.ts";
import { decodeText, encodingOfMark } from "./text.ts";
import { openWorkbook } from "./xlsx/open-workbook.ts";
import type { Pause } from "./xlsx/workbook.ts";

const SAMPLE_LENGTH = 65_536;
const FORMAT_OF_EXTENSION = new Map<string, DatasetFormat>([
  ["csv", "csv"],
  ["tsv", "tsv"],
  ["tab", "tsv"],
  ["json", "json"],
  ["jsonl", "jsonl"],
  ["ndjson", "jsonl"],
]);

const UNREADABLE_SIGNATURES: [signature: string, what: string][] = [
  ["\xD0\xCF\x11\xE0", "an old Excel workbook (.xls), or one with a password"],
  ["\x1F\x8B", "compressed with gzip"],
  ["%PDF-", "a PDF"],
  ["PAR1\x15", "a Parquet file"],
];

/** Tells a file's format and starts to read it. */
export async function openFile(
  upload: AsyncIterable<Uint8Array>,
  options: ReadOptions & { filename?: string },
  pause: Pause = () => undefined,
): Promise<Source> {
  const { head, whole } = await peek(upload, lengthOf(LFS_SIGNATURE_LENGTH));
  const signature = head.map((chunk) => String.fromCharCode(...chunk.subarray(0, LFS_SIGNATURE_LENGTH))).join("");
  assertNotLfsPointer(signature, "The file");
  const extension = options.filename?.split(".").at(-1)?.toLowerCase() ?? "";
  const [, unreadable] = UNREADABLE_SIGNATURES.find(([start]) => signature.startsWith(start)) ?? [];
  if (unreadable) throw unsupported(unreadable);
  if (signature.startsWith("PK\x03\x04") || options.format === "xlsx") return openWorkbook(whole, options, pause);

  const marked = encodingOfMark(signature);
  const { sample, text } = await sampled(withPauses(decodeText(whole, marked ?? options.encoding ?? "utf-8"), pause));
  assertReadableText(sample);
  const format = options.format ?? FORMAT_OF_EXTENSION.get(extension) ?? formatOfText(sample);
  if (format === "json" || format === "jsonl") return openJson(text, sample, format, options);
  return openDelimited(text, sample, { ...options, format, hasByteOrderMark: marked !== undefined });
}

/** A parser reads many rows ahead, and a few long ones take it a second. */
async function* withPauses(pieces: AsyncIterable<string>, pause: Pause): AsyncGenerator<string> {
  for await (const piece of pieces) {
    yield piece;
    await pause();
  }
}

async function sampled(decoded: AsyncIterable<string>): Promise<{ sample: string; text: AsyncIterable<string> }> {
  const { head, whole } = await peek(decoded, lengthOf(SAMPLE_LENGTH));
  const sample = head.join("");
  if (!isFenced(sample)) return { sample, text: whole };
  return { sample: withoutFence(sample), text: streamWithoutFence(sample, whole) };
}

function assertReadableText(sample: string): void {
  if (sample.length < SAMPLE_LENGTH && sample.trim() === "") throw invalid("no_cases", "The file is empty.");
  if (sample.slice(0, 4).includes("\0")) {
    const problem =
      "The file is not UTF-8 text: it is binary, or in an encoding such as UTF-16 with no byte order mark.";
    throw invalid("undecodable_text", `${problem} Save it as UTF-8, or state its encoding, such as utf-16le.`);
  }
  if (/^\s*<(?:!doctype|html|\?xml)/i.test(sample)) throw unsupported("a web page or XML");
  if (/^\s*\|.*\r?\n\|[ :]*---[ :|-]*\r?\n/.test(sample)) throw unsupported("a Markdown table");
}

function formatOfText(sample: string): DatasetFormat {
  if (/^\s*\[\s*[[{"\]]/.test(sample)) return "json";
  return /^\s*\{/.test(sample) ? "json" : "csv";
}

function unsupported(what: string): Error {
  return invalid("unsupported_format", `The file is ${what}. Save it as CSV, TSV, XLSX, JSON or JSON Lines.`);
}
