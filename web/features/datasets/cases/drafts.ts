import type { Case, DocumentRef, ToolCall } from "../../../../src/core/contracts/case.ts";
import type { Contents } from "../../../../src/core/contracts/dataset.ts";
import { type CaseColumn, caseColumns, fieldColumn } from "../../../../src/core/datasets/columns/case-columns.ts";
import { FIELDS, type Field, findColumn } from "../../../../src/core/datasets/columns/columns.ts";
import { invalid, messageOf } from "../../../../src/core/errors.ts";
import { parseExact, toJson } from "../../../../src/core/exact-json.ts";
import { asText, isJsonObject, type Json, parseJson } from "../../../../src/core/json.ts";
import { FIELD_LABELS, labelOf } from "../labels.ts";

/** A value while it is being edited, in the form that its control holds. */
export type Draft =
  | { kind: "text" | "line" | "names" | "boolean" | "json"; text: string }
  | { kind: "items"; items: string[] }
  | { kind: "documents"; documents: DocumentRef[] };

const ALWAYS_OFFERED: Field[] = ["input", "expected_output", "tags"];

/** With `offerMore`, also the usual columns that the dataset lacks. Filling one adds it. */
export function editableColumns(contents: Contents, item: Case | undefined, offerMore: boolean): CaseColumn[] {
  const columns = caseColumns(contents).filter(({ field }) => field !== "id" || contents.mapping.id);
  if (offerMore) {
    columns.push(...ALWAYS_OFFERED.filter((field) => !(field in contents.mapping)).map((field) => fieldColumn(field)));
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
  if (isJsonObject(value)) return asJson;
  const items = ((value ?? []) as Json[]).map(plain);
  if (!items.every((item) => typeof item === "string")) return asJson;
  const fitsOneLine = (field === "tags" || field === "expected_tools") && !items.some((item) => /[,[\n]/.test(item));
  return fitsOneLine ? { kind: "names", text: items.join(", ") } : { kind: "items", items };
}

/** What to send. The server reads numbers, booleans and names from text, as it does in a file. */
export function valueOfDraft(column: CaseColumn, draft: Draft): Json {
  if (draft.kind === "documents") return draft.documents.map(({ id, name }) => ({ id, name }));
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
