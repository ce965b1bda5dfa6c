import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Case, DocumentRef } from "../../contracts/case.ts";
import { canonicalJson, type Json } from "../../json.ts";
import { columnKey } from "../columns/columns.ts";

export type CaseContent = Omit<Case, "id" | "content_hash">;

const encoder = new TextEncoder();

/**
 * Covers what is sent or scored, and nothing that depends on the file's format, the order of its columns or the store.
 * Baselines keep these hashes, so the recipe can grow only by fields that earlier cases lack.
 */
export function contentHash(content: CaseContent): string {
  const variables = Object.entries(content.variables).map(([name, value]) => [columnKey(name), canonicalText(value)]);
  const files = Object.entries(content.files ?? {}).map(([name, list]) => [columnKey(name), list.map(digestOf).join()]);
  const recipe = [
    canonicalText(content.input),
    withPlainLines(content.expected_output ?? ""),
    content.retrieval_context ?? null,
    content.expected_tools?.map((tool) => [tool.name, canonicalText(tool.arguments ?? null)]) ?? null,
    content.turns ?? null,
    content.evaluator_id ?? null,
    [...variables, ...files].filter(([, text]) => text !== "").sort(byName),
  ];
  const { expected_sources, checks, turn_expectations } = content;
  const later = canonicalJson({ expected_sources, checks, turn_expectations });
  if (later !== "{}") recipe.push(later);
  return bytesToHex(sha256(encoder.encode(JSON.stringify(recipe))).subarray(0, 16));
}

/** A document's id is its dataset's id, a dot and the digest of its name and bytes. */
export function digestOf(document: Pick<DocumentRef, "id">): string {
  return document.id.slice(document.id.lastIndexOf(".") + 1);
}

/** As text, since CSV has nothing else. */
function canonicalText(value: Json): string {
  if (value === null) return "";
  if (typeof value === "object") return canonicalJson(value);
  return value === "TRUE" || value === "FALSE" ? value.toLowerCase() : withPlainLines(String(value));
}

/** Git rewrites the line ends inside quoted cells when it checks a file out on Windows. */
function withPlainLines(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

function byName([first]: unknown[], [second]: unknown[]): number {
  return String(first) < String(second) ? -1 : 1;
}
