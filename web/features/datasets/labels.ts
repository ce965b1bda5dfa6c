import type { ColumnType, DatasetFormat } from "../../../src/core/contracts/dataset.ts";
import type { CaseColumn } from "../../../src/core/datasets/columns/case-columns.ts";
import type { Field } from "../../../src/core/datasets/columns/columns.ts";

export const FORMAT_LABELS: Record<DatasetFormat, string> = {
  csv: "CSV",
  tsv: "TSV",
  xlsx: "Excel",
  json: "JSON",
  jsonl: "JSON Lines",
};

export const TYPE_LABELS: Record<ColumnType, string> = {
  text: "Text",
  number: "Number",
  boolean: "True or false",
  list: "List",
  json: "JSON",
  file: "Documents",
};

export const DECIMAL_MARKS: [mark: "" | "." | ",", label: string][] = [
  ["", "Detect"],
  [".", "Point: 1,234.5"],
  [",", "Comma: 1.234,5"],
];

/** What each known column is called, and the type that it is read as whatever the file says. */
export const FIELD_LABELS: Record<Field, { label: string; type?: ColumnType }> = {
  id: { label: "Case id", type: "text" },
  input: { label: "Input" },
  expected_output: { label: "Expected output", type: "text" },
  retrieval_context: { label: "Retrieval context", type: "list" },
  expected_tools: { label: "Expected tools", type: "list" },
  expected_sources: { label: "Expected sources", type: "list" },
  turns: { label: "Conversation turns", type: "list" },
  checks: { label: "Checks", type: "list" },
  tags: { label: "Tags", type: "list" },
  critical: { label: "Critical", type: "boolean" },
  evaluator_id: { label: "Evaluator id", type: "text" },
};

export function labelOf({ field, name }: CaseColumn): string {
  return field ? FIELD_LABELS[field].label : name;
}
