import { parse, stringify } from "yaml";
import {
  type ResponseFormat,
  type ResponseMapping,
  STANDARD_FIELDS,
  type StandardField,
} from "../../../../src/core/contracts/connector.ts";
import { type DialectName, streamDialectSchema } from "../../../../src/core/contracts/stream-dialect.ts";
import { messageOf } from "../../../../src/core/errors.ts";
import { validate } from "../../../../src/core/validation/validate.ts";
import type { Draft } from "../../../components/forms/draft.ts";

interface CustomField {
  name: string;
  path: string;
}

/** The response mapping as it is typed. */
export interface MappingValues extends Record<StandardField, string> {
  format: ResponseFormat;
  dialect: DialectName | "recognised" | "own";
  /** YAML. */
  ownDialect: string;
  custom: CustomField[];
  from_trace: boolean;
}

export type MappingDraft = Draft<MappingValues>;

/** A standard field, or the position of a custom one. */
export type PathTarget = StandardField | number;

const DIALECT_EXAMPLE = "text:\n  - { event: token, path: text }\nend:\n  - { event: done }\n";

export function valuesOf(mapping: ResponseMapping): MappingValues {
  const { format, dialect = "recognised" } = mapping;
  const paths = Object.fromEntries(STANDARD_FIELDS.map((field) => [field, mapping[field] ?? ""]));
  return {
    ...(paths as Record<StandardField, string>),
    format,
    dialect: typeof dialect === "string" ? dialect : "own",
    ownDialect: typeof dialect === "string" ? DIALECT_EXAMPLE : stringify(dialect),
    from_trace: mapping.from_trace ?? false,
    custom: Object.entries(mapping.custom).map(([name, path]) => ({ name, path })),
  };
}

export function isStream(format: ResponseFormat): boolean {
  return format === "sse" || format === "ndjson";
}

export interface ReadMapping {
  /** Without whatever has an error. */
  mapping: ResponseMapping;
  dialectError: string | undefined;
  /** By position. */
  customErrors: (string | undefined)[];
}

/** `keepsDialect`: a WebSocket's frames may have one, whatever the format. */
export function readMapping(values: MappingValues, keepsDialect = false): ReadMapping {
  const custom = values.custom.map(({ name, path }) => ({ name: name.trim(), path: path.trim() }));
  const customErrors = custom.map((field, position) => customError(field, custom.slice(0, position)));
  const usable = custom.filter(({ name }, position) => name !== "" && !customErrors[position]);
  const { dialect, dialectError } = dialectOf(values, keepsDialect);
  const mapping = {
    ...Object.fromEntries(STANDARD_FIELDS.map((field) => [field, values[field].trim() || undefined])),
    format: values.format,
    dialect,
    from_trace: values.from_trace || undefined,
    custom: Object.fromEntries(usable.map(({ name, path }) => [name, path])),
  };
  return { mapping, dialectError, customErrors };
}

function customError({ name, path }: CustomField, earlier: CustomField[]): string | undefined {
  if (name === "") return path === "" ? undefined : "Give this field a name.";
  if (!/^[A-Za-z_]\w*$/.test(name)) return "A name has letters, digits and underscores, and no digit first.";
  if (earlier.some((field) => field.name === name)) return `Another field is named ${name}.`;
  return path === "" ? "Type a path, or click a value in the response." : undefined;
}

function dialectOf(
  values: MappingValues,
  keepsDialect: boolean,
): Pick<ResponseMapping, "dialect"> & { dialectError?: string } {
  const { format, dialect, ownDialect } = values;
  if (dialect === "recognised" || !(isStream(format) || keepsDialect)) return {};
  if (dialect !== "own") return { dialect };
  try {
    return { dialect: validate(streamDialectSchema, parse(ownDialect, { logLevel: "error" })) };
  } catch (error) {
    return { dialectError: messageOf(error).split("\n", 1)[0] };
  }
}

export function pathAt(values: MappingValues, target: PathTarget): string {
  return typeof target === "number" ? (values.custom[target]?.path ?? "") : values[target];
}

/** A custom field that has no name yet takes one from its path. */
export function withPickedPath(values: MappingValues, target: PathTarget, path: string): Partial<MappingValues> {
  if (typeof target !== "number") return { [target]: path };
  const name = values.custom[target]?.name || (path.match(/[A-Za-z_]\w*/g)?.at(-1) ?? "");
  return { custom: values.custom.with(target, { name, path }) };
}
