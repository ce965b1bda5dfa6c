import type { Case, ExpectedToolCall, TurnExpectations } from "../../contracts/case.ts";
import { EXPECTED_FIELDS } from "../../contracts/constants.ts";
import { AppError, tooLarge } from "../../errors.ts";
import { asText, isJsonObject, type Json, type JsonObject } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import { type Field, fieldNamed } from "../columns/columns.ts";
import { badCell } from "./cell-error.ts";
import { isBlank, splitOnCommas, toBoolean, toList } from "./cell-types.ts";
import { toChecks } from "./checks.ts";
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
  checks: toChecks,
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
  if (isJsonObject(turn) && (turn.role ?? "user") === "user") {
    const said = turn.content ?? Object.entries(turn).find(([key]) => fieldNamed(key) === "input")?.[1];
    if (typeof said === "string" || typeof said === "number") return String(said);
  }
  throw badCell(turn, "is not a user's message. List only what the user says; your system gives the answers.");
}

const TURN_FIELDS: Field[] = [...EXPECTED_FIELDS, "checks"];

export function toTurnExpectations(cell: Json): TurnExpectations[] | undefined {
  const turns = toList(cell).map((turn, index) => {
    try {
      return isJsonObject(turn) ? expectationsOf(turn) : {};
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      throw new AppError(error.kind, error.code, `In turn ${index + 1}, ${error.message}`);
    }
  });
  return turns.some((turn) => Object.keys(turn).length > 0) ? turns : undefined;
}

function expectationsOf(turn: JsonObject): TurnExpectations {
  const entries = Object.entries(turn).flatMap(([key, cell]) => {
    const field = fieldNamed(key);
    if (field && TURN_FIELDS.includes(field)) return isBlank(cell) ? [] : [[field, FIELD_READERS[field](cell)]];
    // A chat's message may hold much else, such as its author's name.
    if (field === "input" || key === "role" || turn.content !== undefined) return [];
    throw badCell(key, `is not a key of a turn. Its keys are input, ${TURN_FIELDS.join(", ")}.`);
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
