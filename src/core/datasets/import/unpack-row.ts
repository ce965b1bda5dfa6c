import type { ColumnMapping } from "../../contracts/dataset.ts";
import { isJsonObject, type Json } from "../../json.ts";
import { isBlank } from "../cells/cell-types.ts";
import { columnKey, type Field, fieldNamed, mappedField, splitHeader } from "../columns/columns.ts";
import { type NestedColumn, nestedColumn, nestedValue } from "../columns/nested-column.ts";
import { isRagasName, joinedPassagesColumn, ragasColumn } from "../columns/other-tools.ts";
import type { Source, SourceRow } from "../read/source.ts";
import { isChat, readChat } from "./chat.ts";
import { located } from "./row-to-case.ts";

const CHAT_COLUMN = /^(?:messages|conversations?|contents|user_input)$/;
const WRAPPER_COLUMN = /^(?:inputs|vars|outputs|reference_?outputs|expectations)$/;
const SQUAD_ANSWER = "answers.text[0]";

/** Whether an import may bind or look inside a column of this name, unless the mapping takes it as it is. */
export function isUnpacked(name: string): boolean {
  return CHAT_COLUMN.test(name) || WRAPPER_COLUMN.test(name) || name === "answers" || isRagasName(name);
}

/** What to do with the rows that have these headers. */
interface Plan {
  headers: string[];
  fields: (Field | undefined)[];
  paths: { name: string; path: NestedColumn; isText: boolean }[];
  wrappers: number[];
  chat: number;
  joinedPassages: number;
}

/** Gives columns of their own to what a row nests: mapped paths, a wrapped question or answer, and a recorded chat. */
export function rowUnpacker(mapping: ColumnMapping, { isSaved }: Source): (row: SourceRow) => SourceRow {
  const mapped = new Map(Object.entries(mapping).map(([ours, theirs]) => [columnKey(theirs), mappedField(ours)]));
  const decided = new Set(Object.keys(mapping).map(mappedField));

  function planFor(headers: string[]): Plan {
    const names = headers.map((header) => splitHeader(header).name);
    const keys = names.map(columnKey);
    const fields = keys.map((key) => {
      const field = fieldNamed(key);
      return mapped.has(key) || decided.has(field) ? mapped.get(key) : field;
    });
    const free = keys.map((key) => (mapped.has(key) || isSaved ? "" : key));
    const wanted = Object.entries(mapping);
    const lacksExpected = !decided.has("expected_output") && !fields.includes("expected_output");
    if (lacksExpected && free.includes("answers")) wanted.push(["expected_output", SQUAD_ANSWER]);
    const paths = wanted.flatMap(([ours, name], index) => {
      const path = wanted.findIndex(([, other]) => other === name) === index && nestedColumn(name, names);
      return path ? [{ name, path, isText: ["id", "expected_output"].includes(mappedField(ours) ?? "") }] : [];
    });
    const isAsked = fields.includes("input") || fields.includes("turns");
    const isMapped = wanted.some(
      ([ours, name]) => ["input", "turns"].includes(mappedField(ours) ?? "") && nestedColumn(name, names),
    );
    const chat = isAsked || isMapped ? fields.indexOf("turns") : free.findIndex((key) => CHAT_COLUMN.test(key));
    const wrappers = isAsked ? [] : [...free.keys()].filter((index) => WRAPPER_COLUMN.test(free[index] as string));
    return { headers, fields, paths, wrappers, chat, joinedPassages: joinedPassagesColumn(free) };
  }

  let plan = planFor([]);
  return (row) => {
    const { headers, cells, written = cells } = row;
    if (headers.length !== plan.headers.length || headers.some((header, index) => header !== plan.headers[index])) {
      plan = planFor(headers);
    }
    const added = new Map<string, Json | undefined>();
    for (const { name, path, isText } of plan.paths) added.set(name, path.valueIn(isText ? written : cells));
    const taken = new Set([...decided, ...plan.fields]);
    for (const index of plan.wrappers) {
      const wrapper = nestedValue(written[index]);
      for (const [key, value] of Object.entries(isJsonObject(wrapper) ? wrapper : {})) {
        const name = `${splitHeader(headers[index] as string).name}.${key}`;
        const field = fieldNamed(name);
        if (field && !taken.has(field)) added.set(name, value);
        taken.add(field);
      }
    }
    const expected = plan.fields.indexOf("expected_output");
    // A saved row's tolerance has its column already, or was saved without one and keeps its hash.
    const { answer, tolerance } = isJsonObject(cells[expected]) && !isSaved ? cells[expected] : ({} as never);
    if (answer !== undefined && !headers.includes("expected_tolerance")) added.set("expected_tolerance", tolerance);
    const passages = nestedValue(cells[plan.joinedPassages]);
    const isJoined = typeof passages === "string" && passages.includes("|");
    const split = isJoined ? { ...row, cells: cells.with(plan.joinedPassages, passages.split("|")) } : row;
    const unpacked = withCells(split, added);
    try {
      return plan.chat < 0 ? unpacked : withChat(unpacked, plan, taken);
    } catch (error) {
      throw located(error, `column "${headers[plan.chat]}"`);
    }
  };
}

function withChat(row: SourceRow, { chat, fields }: Plan, taken: Set<Field | undefined>): SourceRow {
  const messages = nestedValue(row.cells[chat]);
  if (!isChat(messages)) return row;
  const { turns, answers, toolCalls, systemPrompt } = readChat(messages);
  const expected = answers.length > 1 ? answers : answers[0];
  const changes = new Map<string, Json | undefined>([[row.headers[chat] as string, undefined]]);
  if (fields[chat] === "turns") changes.set(row.headers[chat] as string, turns);
  else if (turns.length > 1) changes.set("turns", turns);
  else changes.set("input", turns[0]);
  const offer = (field: Field, value: Json | undefined): void => {
    const own = fields.indexOf(field);
    if (own < 0 ? !taken.has(field) : isBlank(row.cells[own])) changes.set(row.headers[own] ?? field, value);
  };
  if (answers.some(Boolean)) offer("expected_output", expected);
  if (toolCalls.length > 0) offer("expected_tools", toolCalls);
  // What Ragas records of the assistant is what it did. What it should do is in columns of their own.
  for (const field of ["expected_output", "expected_tools"] as const) {
    const own = ragasColumn(field, row.headers.map(columnKey));
    if (own >= 0 && !taken.has(field)) changes.set(field, row.cells[own]).set(row.headers[own] as string, undefined);
  }
  if (systemPrompt && !row.headers.includes("system_prompt")) changes.set("system_prompt", systemPrompt);
  return withCells(row, changes);
}

/** A change to `undefined` leaves the column out. */
function withCells(row: SourceRow, changes: Map<string, Json | undefined>): SourceRow {
  if (changes.size === 0) return row;
  const kept = [...row.headers.keys()].filter((index) => !changes.has(row.headers[index] as string));
  const added = [...changes].filter(([, value]) => value !== undefined);
  return {
    ...row,
    headers: [...kept.map((index) => row.headers[index] as string), ...added.map(([name]) => name)],
    cells: [...kept.map((index) => row.cells[index]), ...added.map(([, value]) => value)],
  };
}
