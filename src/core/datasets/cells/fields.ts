import type { Case, ExpectedToolCall } from "../../contracts/case.ts";
import { tooLarge } from "../../errors.ts";
import { asText, isJsonObject, type Json } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import type { Field } from "../columns/columns.ts";
import { badCell } from "./cell-error.ts";
import { splitOnCommas, toBoolean, toList } from "./cell-types.ts";
import { toExpectedSources } from "./expected-sources.ts";

export type Fields = Partial<Pick<Case, Field>>;

/** How a cell that is not blank becomes each known field. */
export const FIELD_READERS: { [Name in Field]: (cell: Json) => Fields[Name] } = {
  id: toName,
  input: (cell) => cell,
  expected_output: toExpected,
  retrieval_context: (cell) => toList(cell, (passage) => [passage]).map(asText),
  expected_tools: (cell) => toList(cell, toolNames).map(toToolCall),
  expected_sources: toExpectedSources,
  turns: toTurns,
  tags: toTags,
  critical: toBoolean,
  evaluator_id: toName,
};

function toName(cell: Json): string {
  if (typeof cell === "object") throw badCell(cell, "should be text or a number.");
  const name = String(cell).trim();
  if (name.length > LIMITS.nameLength) throw badCell(cell, `is longer than ${LIMITS.nameLength} characters.`);
  return name;
}

function toExpected(cell: Json): string | undefined {
  const expected = isJsonObject(cell) && cell.answer !== undefined ? cell.answer : cell;
  return expected === null || expected === "" ? undefined : asText(expected);
}

/** No tool's name holds a semicolon or a line break, so those separate names too. */
function toolNames(text: string): string[] {
  return splitOnCommas(text.replace(/[;\n]/g, ","));
}

function toToolCall(item: Json): ExpectedToolCall {
  if (typeof item === "string") return { name: item };
  if (isJsonObject(item) && item.name === undefined && isJsonObject(item.function)) {
    const { function: call, ...others } = item;
    return toToolCall({ ...others, ...call });
  }
  if (!isJsonObject(item) || typeof item.name !== "string") {
    throw badCell(item, 'is not a tool. Give its name, or an object with "name" and "arguments".');
  }
  // These four keys are in a case's hash, so the list cannot grow. Scoring reads the others.
  const key = ["arguments", "args", "input", "parameters"].find((name) => item[name] !== undefined);
  if (key === undefined) return { ...item, name: item.name };
  const { [key]: given, ...others } = item;
  return { ...others, name: item.name, arguments: given };
}

function toTags(cell: Json): string[] | undefined {
  // macOS writes an accent as a character of its own, which would make a second tag that looks the same.
  const names = toList(cell, splitOnCommas).map((tag) => toName(tag).normalize("NFC"));
  const tags = new Set(names.filter(Boolean));
  return tags.size > 0 ? [...tags] : undefined;
}

function toTurns(cell: Json): string[] | undefined {
  const turns = toList(cell);
  if (turns.length > LIMITS.turns) {
    throw tooLarge("too_many_turns", `${turns.length} turns are over the limit of ${LIMITS.turns} for a case.`);
  }
  return turns.length > 0 ? turns.map(toMessage) : undefined;
}

function toMessage(turn: Json): string {
  if (typeof turn !== "object") return String(turn);
  if (isJsonObject(turn) && (turn.role ?? "user") === "user" && typeof turn.content === "string") return turn.content;
  throw badCell(turn, "is not a user's message. List only what the user says; your system gives the answers.");
}
