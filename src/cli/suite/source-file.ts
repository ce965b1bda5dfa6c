import { dirname, isAbsolute, join } from "node:path";
import type * as z from "zod";
import { AppError, type Issue, invalid } from "../../core/errors.ts";
import type { Json } from "../../core/json.ts";
import { LIMITS } from "../../core/limits.ts";
import { placeWithin } from "../../core/validation/error-place.ts";
import { validate } from "../../core/validation/validate.ts";
import { parseYamlFile } from "../../core/validation/yaml-file.ts";
import { readText } from "../files.ts";
import { keepWrittenText } from "./written-text.ts";

/** A YAML or JSON file that can say on which line a value stands. */
export interface SourceFile {
  path: string;
  value: Json;
  /** `file:line: place: message`. */
  describe(issue: Issue): string;
  /** A path as this file writes it, from where the command runs. */
  resolve(path: string): string;
}

export async function readSourceFile(path: string): Promise<SourceFile> {
  return parseSourceFile(path, await readText(path, LIMITS.requestBytes));
}

export function parseSourceFile(path: string, saved: string): SourceFile {
  const { value, lineOf } = parseYamlFile(path, saved, keepWrittenText);
  return {
    path,
    value,
    describe(issue) {
      const unknownKey = /^Unknown key "([^"]*)"/.exec(issue.message)?.[1];
      const steps = [...issue.path.split(/[.[\]]+/), unknownKey].filter((step) => step) as string[];
      return `${path}:${lineOf(steps)}: ${issue.path && `${issue.path}: `}${issue.message}`;
    },
    resolve(written) {
      // A file written on Windows may be run by CI on Linux.
      const portable = written.replaceAll("\\", "/");
      return isAbsolute(portable) ? portable : join(dirname(path), portable);
    },
  };
}

export function errorIn(file: SourceFile, ...issues: Issue[]): AppError {
  return invalid("invalid_input", issues.map(file.describe).join("\n"));
}

/** Checks a value that stands at `place` in the file. */
export function validateIn<Schema extends z.ZodType>(
  file: SourceFile,
  place: string,
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  try {
    return validate(schema, value);
  } catch (error) {
    if (!(error instanceof AppError) || !error.details.issues) throw error;
    throw errorIn(file, ...error.details.issues.map((issue) => ({ ...issue, path: placeWithin(place, issue.path) })));
  }
}
