import { parse, stringify } from "yaml";
import { type StreamDialect, streamDialectSchema } from "../../../../src/core/contracts/stream-dialect.ts";
import { parsePath } from "../../../../src/core/paths/parse.ts";
import { failureOf } from "../../../../src/core/validation/error-place.ts";
import { validate } from "../../../../src/core/validation/validate.ts";

export function pathError(path: string): string | undefined {
  try {
    if (path.trim()) parsePath(path.trim());
    return undefined;
  } catch (error) {
    return failureOf(error).message;
  }
}

export function readDialect(text: string): StreamDialect {
  return validate(streamDialectSchema, parse(text, { logLevel: "error" }));
}

export function dialectAsYaml(json: string): string {
  return stringify(JSON.parse(json));
}
