import type { ResponseFormat } from "../contracts/connector.ts";
import type { ReadFormat } from "../protocols/kinds.ts";
import { isDataStream } from "./formats/data-stream.ts";
import { KEY_VALUE_LINE } from "./formats/key-value.ts";

const SAMPLE_LINES = 50;
const SAMPLE_CHARACTERS = 100_000;

/** The format that a body looks like, if the chosen one would not read it so. It is offered, never applied. */
export function formatHint(body: string, chosen: ReadFormat): ResponseFormat | null {
  if (chosen === "events") return null;
  if (isDataStream(body)) return ["auto", "sse", "ndjson"].includes(chosen) ? null : "auto";
  const likely = likelyFormat(body);
  if (likely === chosen || body.trim() === "") return null;
  if (chosen === "auto" && (likely === "json" || likely === "text")) return null;
  if (chosen === "yaml" && likely === "key_value") return null;
  // One line of NDJSON is also JSON.
  return chosen === "ndjson" && likely === "json" && !body.trim().includes("\n") ? null : likely;
}

function likelyFormat(body: string): ResponseFormat {
  if (isJson(body)) return "json";
  const lines = body
    .slice(0, SAMPLE_CHARACTERS)
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() !== "")
    .slice(0, SAMPLE_LINES);
  const [first = ""] = lines;
  if (/^(?:data|event|id|retry)?:/.test(first) && lines.some((line) => line.startsWith("data:"))) return "sse";
  if (lines.length > 1 && /^[[{]/.test(first) && isJson(first)) return "ndjson";
  const opensMapping = /^(?:---|[\w-]{1,100}:(?: |$))/.test(first);
  if (opensMapping && lines.some((line) => /^(?:---$|- | {2,}\S)/.test(line))) return "yaml";
  return lines.length > 1 && lines.every((line) => KEY_VALUE_LINE.test(line)) ? "key_value" : "text";
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** A sentence to add to an error, or nothing. */
export function formatAdvice(body: string, chosen: ReadFormat): string {
  const hint = formatHint(body, chosen);
  return hint ? ` The body looks like ${hint}: set the response format to ${hint}.` : "";
}
