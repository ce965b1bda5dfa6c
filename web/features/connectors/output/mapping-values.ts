import type { ResponseFormat, ResponseMapping, StandardField } from "../../../../src/core/contracts/connector.ts";
import { STANDARD_FIELDS } from "../../../../src/core/contracts/constants.ts";
import type { DialectName, StreamDialect } from "../../../../src/core/contracts/stream-dialect.ts";
import { messageOf } from "../../../../src/core/errors.ts";
import type { Draft } from "../../../components/forms/draft.ts";

interface CustomField {
  name: string;
  path: string;
}

/** The response mapping as it is typed. */
export interface MappingValues extends Record<StandardField, string> {
  format: ResponseFormat;
  dialect: DialectName | "recognised" | "own";
  /** JSON until it is edited, and then YAML. */
  ownDialect: string;
  custom: CustomField[];
  from_trace: boolean;
}

export type MappingDraft = Draft<MappingValues>;

/** A standard field, or the position of a custom one. */
export type PathTarget = StandardField | number;

const DIALECT_EXAMPLE = { text: [{ event: "token", path: "text" }], end: [{ event: "done" }] };

export function valuesOf(mapping: ResponseMapping): MappingValues {
  const { format, dialect = "recognised" } = mapping;
  const paths = Object.fromEntries(STANDARD_FIELDS.map((field) => [field, mapping[field] ?? ""]));
  return {
    ...(paths as Record<StandardField, string>),
    format,
    dialect: typeof dialect === "string" ? dialect : "own",
    ownDialect: JSON.stringify(typeof dialect === "string" ? DIALECT_EXAMPLE : dialect),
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

type DialectReader = (text: string) => StreamDialect;

/** `keepsDialect`: a WebSocket's frames may have one, whatever the format. */
export function readMapping(
  values: MappingValues,
  keepsDialect = false,
  readDialect: DialectReader = JSON.parse,
): ReadMapping {
  const custom = values.custom.map(({ name, path }) => ({ name: name.trim(), path: path.trim() }));
  const customErrors = custom.map((field, position) => customError(field, custom.slice(0, position)));
  const usable = custom.filter(({ name }, position) => name !== "" && !customErrors[position]);
  const { dialect, dialectError } = dialectOf(values, keepsDialect, readDialect);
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
  readDialect: DialectReader,
): Pick<ResponseMapping, "dialect"> & { dialectError?: string } {
  const { format, dialect, ownDialect } = values;
  if (dialect === "recognised" || !(isStream(format) || keepsDialect)) return {};
  if (dialect !== "own") return { dialect };
  try {
    return { dialect: readDialect(ownDialect) };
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
