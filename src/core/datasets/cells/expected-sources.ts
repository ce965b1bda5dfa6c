import type { Case } from "../../contracts/case.ts";
import { isJsonObject, type Json } from "../../json.ts";
import { badCell } from "./cell-error.ts";
import { structureIn, toList } from "./cell-types.ts";
import { quotedItems, unquoted } from "./typed-list.ts";

/** `faq-1: 2` or `faq-1=2`. With no space after a colon, the number is more likely a chunk's. */
const GRADED = /^(?<id>[^?=]*[^?=\s]) ?(?:= ?|: )(?<grade>\d(?:\.\d+)?)$/;
const FORMS = 'Write ids with commas between them, or grades as in {"faq-1": 2, "faq-7": 1}.';

export function toExpectedSources(cell: Json): Case["expected_sources"] {
  const value = typeof cell === "string" && cell.trim().startsWith("{") ? structureIn(cell) : cell;
  if (value === undefined) throw badCell(cell, `is not JSON. ${FORMS}`);
  if (isJsonObject(value)) return gradesOf(Object.entries(value));
  const items = toList(value, typedSources);
  if (!items.some(isJsonObject)) return items.map(toId).filter(Boolean);
  return gradesOf(items.map((item) => (isJsonObject(item) ? [item.id ?? item, gradeIn(item)] : [item, 1])));
}

function typedSources(written: string): Json[] {
  const text = written.trim();
  // An id on a line of its own may be a title, with commas in it. A title may have a bar too.
  const separator = text.includes("\n") ? "\n" : /^[^\s|]+(?: ?\| ?[^\s|]+)+$/.test(text) ? /[|,;]/ : /[,;、，]/;
  const ids = quotedItems(text) ?? text.split(separator).map((id) => unquoted(id.replace(/^\s*[-*•] /, "")));
  const graded = ids.filter(Boolean).map((id) => GRADED.exec(id)?.groups);
  // "page=3, page=4" are two ids.
  const isGraded =
    graded.length > 1 && graded.every(Boolean) && new Set(graded.map((each) => each?.id)).size === graded.length;
  return isGraded ? graded.map((each) => ({ ...each })) : ids;
}

function gradeIn({ id: _id, grade, relevance, score, ...others }: Record<string, Json>): Json {
  return grade ?? relevance ?? score ?? (Object.keys(others).length > 0 ? others : 1);
}

function gradesOf(entries: [Json, Json][]): Record<string, number> {
  const graded = entries.map(([id, grade]) => {
    const name = toId(id);
    const number = typeof grade === "string" && grade.trim() !== "" ? Number(grade) : grade;
    if (typeof number !== "number" || !Number.isFinite(number)) throw badCell(grade, `is not a grade. ${FORMS}`);
    return [name, number];
  });
  return Object.fromEntries(graded);
}

function toId(item: Json): string {
  if (typeof item === "object") throw badCell(item, `is not a source's id. ${FORMS}`);
  return String(item).trim();
}
