import type { StandardField } from "../contracts/connector.ts";
import { STANDARD_FIELDS } from "../contracts/constants.ts";
import { parsePath } from "../paths/parse.ts";
import type { Path } from "../paths/syntax.ts";
import type { ReadMapping } from "../protocols/kinds.ts";
import { at } from "../validation/error-place.ts";
import type { Dialect } from "./streams/dialect.ts";
import { dialectsFor } from "./streams/recognise.ts";

/** A response mapping with its paths parsed. */
export interface CompiledMapping {
  format: ReadMapping["format"];
  dialects: Dialect[] | null;
  paths: Partial<Record<StandardField, Path>>;
  custom: [name: string, path: Path][];
}

/** Throws for a path that is not valid, naming its field. */
export function compileMapping(mapping: ReadMapping): CompiledMapping {
  const paths: CompiledMapping["paths"] = {};
  for (const field of STANDARD_FIELDS) {
    const source = mapping[field];
    if (source) paths[field] = at(`response.${field}`, () => parsePath(source));
  }
  return {
    format: mapping.format,
    dialects: at("response.dialect", () => dialectsFor(mapping.dialect)),
    paths,
    custom: Object.entries(mapping.custom).map(([name, source]) => [
      name,
      at(`response.custom.${name}`, () => parsePath(source)),
    ]),
  };
}
