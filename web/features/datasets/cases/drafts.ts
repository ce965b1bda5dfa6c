import type { Case, DocumentRef, ToolCall } from "../../../../src/core/contracts/case.ts";
import type { Contents } from "../../../../src/core/contracts/dataset.ts";
import type { Check } from "../../../../src/core/contracts/evaluator-definition.ts";
import { type CaseColumn, caseColumns, fieldColumn } from "../../../../src/core/datasets/columns/case-columns.ts";
import { columnKey, FIELDS, type Field, findColumn } from "../../../../src/core/datasets/columns/columns.ts";
import { invalid, messageOf } from "../../../../src/core/errors.ts";
import { parseExact, toJson } from "../../../../src/core/exact-json.ts";
import { asText, isJsonObject, type Json, parseJson } from "../../../../src/core/json.ts";
import { filledSettings } from "../../evaluators/edit/draft.ts";
import { FIELD_LABELS, labelOf } from "../labels.ts";

/** A value while it is being edited, in the form that its control holds. */
export type Draft =
  | { kind: "text" | "line" | "names" | "boolean" | "json"; text: string }
  | { kind: "items"; items: string[] }
  | { kind: "grades"; sources: GradedSource[] }
  | { kind: "documents"; documents: DocumentRef[] }
  | { kind: "checks"; checks: Check[] }
  | { kind: "turns"; turns: TurnDraft[] };

export interface GradedSource {
  id: string;
  grade: string;
}

export const TURN_COLUMNS = (["expected_output", "expected_tools", "expected_sources", "checks"] as const).map(
  (field) => fieldColumn(field),
);

/** `expects` has a draft for each of `TURN_COLUMNS`. */
export interface TurnDraft {
  input: string;
  expects: Draft[];
}

export function turnDraftOf(turn: Json): TurnDraft {
  const written = isJsonObject(turn) ? turn : { input: turn };
  return {
    input: asText(written.input ?? ""),
    expects: TURN_COLUMNS.map((column) => draftOf(column, written[column.name])),
  };
}

function valueOfTurn({ input, expects }: TurnDraft): Json {
  const values = TURN_COLUMNS.map((column, index) => [column.name, valueOfDraft(column, expects[index] as Draft)]);
  const filled = values.filter(([, value]) => value !== null);
  return filled.length > 0 ? { input, ...Object.fromEntries(filled) } : input;
}

/** A setting that was emptied is left out. */
function valueOfCheck(check: Check): Json {
  if (typeof check === "string") return check;
  const config = filledSettings(check.config);
  return { ...check, config: Object.keys(config).length > 0 ? config : undefined } as Json;
}

const ALWAYS_OFFERED: Field[] = ["input", "expected_output", "checks", "tags"];

/** With `offerMore`, also the usual columns that the dataset lacks. Filling one adds it. */
export function editableColumns(contents: Contents, item: Case | undefined, offerMore: boolean): CaseColumn[] {
  const columns = caseColumns(contents).filter(({ field }) => field !== "id" || contents.mapping.id);
  if (offerMore) {
    const lacking = ALWAYS_OFFERED.filter(
      (field) => !(field in contents.mapping) && !columns.some(({ name }) => columnKey(name) === field),
    );
    columns.push(...lacking.map((field) => fieldColumn(field)));
    const taken = [...columns, ...contents.columns].map(({ name }) => name);
    const name = ["Documents", "Attachments"].find((candidate) => findColumn(taken, candidate) < 0);
    if (name && !columns.some(({ type }) => type === "file")) columns.push({ name, type: "file", valueIn: () => [] });
  }
  const rank = ({ field }: CaseColumn): number => (field ? FIELDS.indexOf(field) : FIELDS.length);
  // A conversation's input is its last turn.
  return columns.filter(({ field }) => field !== "input" || !item?.turns).sort((one, other) => rank(one) - rank(other));
}

export function draftOf({ field, type: declared }: CaseColumn, value: Json | undefined): Draft {
  const type = (field && FIELD_LABELS[field].type) ?? declared;
  const text = asText(value ?? "");
  const asJson: Draft = { kind: "json", text: text && JSON.stringify(value, null, 2) };
  if (field === "checks") return { kind: "checks", checks: (value ?? []) as Check[] };
  if (field === "turns") return { kind: "turns", turns: ((value ?? []) as Json[]).map(turnDraftOf) };
  if (field === "expected_sources" && isJsonObject(value)) {
    return { kind: "grades", sources: Object.entries(value).map(([id, grade]) => ({ id, grade: asText(grade) })) };
  }
  if (type === "file") return { kind: "documents", documents: (value ?? []) as DocumentRef[] };
  if (type === "boolean") return { kind: "boolean", text };
  if (type === "number" || field === "id" || field === "evaluator_id") return { kind: "line", text };
  if (type === "json") return typeof value === "string" && value !== "" ? { kind: "text", text } : asJson;
  const answers = field === "expected_output" ? parseJson(text) : undefined;
  if (Array.isArray(answers) && answers.length > 0 && answers.every((item) => typeof item === "string")) {
    return { kind: "items", items: answers };
  }
  if (type === "text") return { kind: "text", text };

  const plain = (item: Json): Json =>
    field === "expected_tools" && Object.keys(item as ToolCall).length === 1 ? (item as ToolCall).name : item;
  // An empty list says that no tool may be called, which an empty control would not.
  if (isJsonObject(value) || (field === "expected_tools" && text === "[]")) return asJson;
  const items = ((value ?? []) as Json[]).map(plain);
  if (!items.every((item) => typeof item === "string")) return asJson;
  const fitsOneLine = (field === "tags" || field === "expected_tools") && !items.some((item) => /[,[\n]/.test(item));
  return fitsOneLine ? { kind: "names", text: items.join(", ") } : { kind: "items", items };
}

function gradesOf(column: CaseColumn, sources: GradedSource[]): Json {
  const grades = new Map<string, number>();
  for (const { id, grade } of sources.map((source) => ({ ...source, id: source.id.trim() }))) {
    if (id === "") continue;
    if (grades.has(id)) throw invalid("invalid_input", `${labelOf(column)}: ${id} is listed twice.`);
    if (!(Number.parseFloat(grade) >= 0)) throw invalid("invalid_input", `${labelOf(column)}: ${id} needs a grade.`);
    grades.set(id, Number(grade));
  }
  return grades.size > 0 ? Object.fromEntries(grades) : null;
}

/** What to send. The server reads numbers, booleans and names from text, as it does in a file. */
export function valueOfDraft(column: CaseColumn, draft: Draft): Json {
  if (draft.kind === "documents") return draft.documents.map(({ id, name }) => ({ id, name }));
  if (draft.kind === "checks") return draft.checks.length > 0 ? draft.checks.map(valueOfCheck) : null;
  if (draft.kind === "turns") {
    const turns = draft.turns.map(valueOfTurn).filter((turn) => typeof turn !== "string" || turn.trim() !== "");
    return turns.length > 0 ? turns : null;
  }
  if (draft.kind === "grades") return gradesOf(column, draft.sources);
  if (draft.kind === "items") {
    const filled = draft.items.filter((item) => item.trim() !== "");
    if (filled.length === 0) return null;
    // A blank expected answer holds the place of a turn that has none.
    return column.field === "expected_output" ? draft.items : filled;
  }
  if (draft.text.trim() === "") return null;
  if (draft.kind !== "json") return draft.text;
  try {
    return toJson(parseExact(draft.text, "The value"));
  } catch (error) {
    if (!/^\s*[[{]/.test(draft.text)) return draft.text;
    throw invalid("invalid_input", `${labelOf(column)} is not valid JSON: ${messageOf(error)}`);
  }
}
