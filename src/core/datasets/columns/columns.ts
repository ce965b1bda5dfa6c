import { COLUMN_TYPES } from "../../contracts/constants.ts";
import type { ColumnMapping, ColumnType } from "../../contracts/dataset.ts";
import { type AppError, invalid } from "../../errors.ts";
import { ragasColumn } from "./other-tools.ts";

/** The known columns, each with the other names that it goes by. */
const SYNONYMS = {
  id: [],
  input: ["prompt", "question"],
  expected_output: ["expected", "expected_answer"],
  retrieval_context: [],
  expected_tools: [],
  expected_sources: [],
  turns: [],
  checks: [],
  tags: [],
  critical: [],
  evaluator_id: [],
} satisfies Record<string, string[]>;

export type Field = keyof typeof SYNONYMS;
export const FIELDS = Object.keys(SYNONYMS) as Field[];
/** A version that was saved before these were known holds a column of such a name as a variable, and must go on so. */
const LATER_FIELDS: Field[] = ["expected_sources", "checks"];
const FIELD_OF_JOINED_NAME = new Map(
  FIELDS.flatMap((field) => [field, ...SYNONYMS[field]].map((name) => [name.replaceAll("_", ""), field] as const)),
);

/** Names that differ only in letter case, spacing or separators name the same column. */
export function columnKey(name: string): string {
  return name
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "_");
}

/** Where other tools nest a case's question and its answer, with the separators left out. */
const NESTED_NAMES: [Field, RegExp][] = [
  ["input", /^(?:inputs?|vars)\.(?:input|prompt|question)$/],
  ["expected_output", /^(?:inputs?|vars|outputs|referenceoutputs|expectations)\.expected(?:output|answer|response)?$/],
  ["expected_output", /^(?:(?:reference)?outputs\.(?:answer|output)|answers\.text\[0\])$/],
];

/** Also for `expectedOutput` and `inputs.question`. */
export function fieldNamed(name: string): Field | undefined {
  const joined = columnKey(name).replaceAll("_", "");
  return FIELD_OF_JOINED_NAME.get(joined) ?? NESTED_NAMES.find(([, pattern]) => pattern.test(joined))?.[0];
}

/** Saved versions are bound again whenever they are read, so these names can grow only by `LATER_FIELDS`. */
function fieldPlainlyNamed(name: string): Field | undefined {
  const key = columnKey(name);
  return FIELDS.find((field) => field === key || (SYNONYMS[field] as string[]).includes(key));
}

/** The position of the column with this name, or else of one that is only spelled differently; -1 if there is none. */
export function findColumn(names: string[], wanted: string): number {
  const exact = names.indexOf(wanted);
  const key = columnKey(wanted);
  return exact >= 0 ? exact : names.findIndex((name) => columnKey(name) === key);
}

/** A header may state its column's type, as in `quantity:number`. That is how types survive an export to CSV. */
export function splitHeader(header: string): { name: string; type?: ColumnType } {
  const parts = header.trim().split(":");
  let type: ColumnType | undefined;
  while (parts.length > 1 && parts[0] && COLUMN_TYPES.includes(parts.at(-1) as ColumnType)) {
    const stated = parts.pop() as ColumnType;
    type ??= stated;
  }
  return { name: parts.join(":").trim(), type };
}

/** Which column, by position, fills each known field and each variable. */
export interface Binding {
  fields: Map<Field, number>;
  variables: Map<string, number>;
  /** The binding written out, which gives this same binding again. */
  mapping: ColumnMapping;
  /** Mapped names that no column has. */
  missing: string[];
}

/** Only an import binds by every name that `fieldNamed` knows. Its mapping then records what it chose. */
export function bindColumns(names: string[], requested: ColumnMapping, { isImport = false } = {}): Binding {
  const fields = new Map<Field, number>();
  const variables = new Map<string, number>();
  const mapping = new Map<string, string>();
  const missing: string[] = [];
  for (const [ours, theirs] of Object.entries(requested)) {
    const field = mappedField(ours);
    const index = theirs === "" ? -1 : findColumn(names, theirs);
    if (field || theirs !== "") mapping.set(field ?? ours, names[index] ?? theirs);
    if (index >= 0 && field) fields.set(field, index);
    else if (index >= 0) variables.set(ours, index);
    else if (theirs !== "") missing.push(theirs);
  }
  const taken = new Set([...fields.values(), ...variables.values()]);
  for (const field of FIELDS.filter((field) => !mapping.has(field) && (isImport || !LATER_FIELDS.includes(field)))) {
    let index = columnFor(field, names, taken, fieldPlainlyNamed);
    if (index < 0 && isImport) index = columnFor(field, names, taken, fieldNamed);
    if (index < 0 && isImport) index = ragasColumn(field, names.map(columnKey));
    if (index < 0 || taken.has(index)) continue;
    fields.set(field, index);
    mapping.set(field, names[index] as string);
    taken.add(index);
  }
  names.forEach((name, index) => {
    if (!taken.has(index)) variables.set(freeName(name, fields, variables), index);
  });
  return { fields, variables, mapping: Object.fromEntries(mapping), missing };
}

/** `changes` on top of `mapping`, however either spells our names. */
export function mergeMappings(mapping: ColumnMapping, changes: ColumnMapping = {}): ColumnMapping {
  const keyOf = (ours: string): string => mappedField(ours) ?? columnKey(ours);
  const changed = new Set(Object.keys(changes).map(keyOf));
  const kept = Object.entries(mapping).filter(([ours]) => !changed.has(keyOf(ours)));
  return { ...Object.fromEntries(kept), ...changes };
}

/** The column that a name stands for: ours first, since that is how cases are shown, then the file's. Else -1. */
export function resolveColumn(name: string, names: string[], { fields, variables }: Binding): number {
  const variable = [...variables.values()][findColumn([...variables.keys()], name)];
  const mapped = mappedField(name);
  const bound = variable ?? (mapped && fields.get(mapped)) ?? findColumn(names, name);
  const field = fieldNamed(name);
  return bound < 0 && field ? (fields.get(field) ?? -1) : bound;
}

/** On our side of a mapping, `prompt` and `question` are left free to be variables. */
export function mappedField(ours: string): Field | undefined {
  const field = fieldPlainlyNamed(ours);
  return field === "input" && columnKey(ours) !== "input" ? undefined : field;
}

function columnFor(field: Field, names: string[], taken: Set<number>, fieldOf: typeof fieldNamed): number {
  const candidates = names.filter((name, index) => !taken.has(index) && fieldOf(name) === field);
  const canonical = candidates.find((name) => columnKey(name) === field);
  if (!canonical && candidates.length > 1) {
    const message = `Both ${listNames(candidates, " and ")} could be ${field}. Choose one in the column mapping.`;
    throw invalid("ambiguous_column", message);
  }
  const chosen = canonical ?? candidates[0];
  return chosen === undefined ? -1 : names.indexOf(chosen);
}

/** A column whose name the mapping gave to another stays available, as `input_column` for `input`. */
function freeName(name: string, fields: Binding["fields"], variables: Binding["variables"]): string {
  const key = columnKey(name) as Field;
  const isField = LATER_FIELDS.includes(key) ? fields.has(key) : FIELDS.includes(key);
  const isTaken = isField || findColumn([...variables.keys()], name) >= 0;
  return isTaken ? freeName(`${name}_column`, fields, variables) : name;
}

export function listNames(names: string[], separator = ", "): string {
  return names.map((name) => JSON.stringify(name)).join(separator);
}

export function missingColumn(wanted: string, names: string[]): AppError {
  return invalid("missing_column", `There is no column "${wanted}". The columns are ${listNames(names)}.`);
}
