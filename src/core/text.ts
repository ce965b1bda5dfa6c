import { invalid } from "./errors.ts";

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** "1 case", "1,319 cases". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function shortened(text: string, length = 80): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

/** The first `count` code points. */
export function leading(text: string, count: number): string {
  return text.length <= count ? text : [...text.slice(0, 2 * count)].slice(0, count).join("");
}

/** `subject` names the file in the refusal. */
export function decodeUtf8(bytes: ArrayBuffer, subject: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: false }).decode(bytes);
  } catch {
    throw invalid("not_utf8", `${subject} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  }
}
