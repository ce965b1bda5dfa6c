import type { ColumnMapping, ColumnType, ColumnTypes } from "../../../../src/core/contracts/dataset.ts";
import { FIELDS, type Field } from "../../../../src/core/datasets/columns/columns.ts";

/** What the user has said about columns, as the API takes it. */
export interface ColumnChoices {
  columns: ColumnMapping;
  types: ColumnTypes;
}

export const NO_CHOICES: ColumnChoices = { columns: {}, types: {} };

export function fieldOf(mapping: ColumnMapping, column: string): Field | undefined {
  return FIELDS.find((field) => mapping[field] === column);
}

/** Gives the column to a known field or, with none, makes it a variable. Whatever it filled before is left unbound. */
export function withField(
  choices: ColumnChoices,
  mapping: ColumnMapping,
  column: string,
  field?: Field,
): ColumnChoices {
  const freed = Object.keys(mapping).flatMap((ours) => (mapping[ours] === column ? [[ours, ""]] : []));
  const { [column]: _type, ...types } = choices.types;
  return { columns: { ...choices.columns, ...Object.fromEntries(freed), ...(field && { [field]: column }) }, types };
}

export function withType(choices: ColumnChoices, column: string, type: ColumnType): ColumnChoices {
  return { ...choices, types: { ...choices.types, [column]: type } };
}
