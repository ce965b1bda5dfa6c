import { dereference, type Schema } from "@cfworker/json-schema";
import * as z from "zod";
import { invalid, messageOf } from "../../errors.ts";
import { isJsonObject, type JsonObject } from "../../json.ts";
import { validate } from "../../validation/validate.ts";
import { patternOf } from "../patterns.ts";
import { refusingAt } from "../refusal.ts";

const typeName = z.enum(["object", "array", "string", "number", "integer", "boolean", "null"]);
const subschema = z.union([z.boolean(), z.looseObject({})], "Give a schema, such as { type: string }.");
const subschemas = z.array(subschema).min(1);
const count = z.int().min(0);

/** The validator trusts its schema, so a slip such as `type: text` would fail every answer. */
const keywordsSchema = z
  .looseObject({
    type: z.preprocess((value) => [value].flat(), z.array(typeName)),
    enum: z.array(z.unknown()),
    required: z.array(z.string()),
    properties: z.record(z.string(), subschema),
    patternProperties: z.record(z.string(), subschema),
    additionalProperties: subschema,
    items: z.union([subschema, subschemas], "Give a schema, such as { type: string }."),
    prefixItems: subschemas,
    allOf: subschemas,
    anyOf: subschemas,
    oneOf: subschemas,
    not: subschema,
    minimum: z.number(),
    maximum: z.number(),
    multipleOf: z.number().positive(),
    minLength: count,
    maxLength: count,
    minItems: count,
    maxItems: count,
    pattern: z.string(),
    $dynamicRef: z.never("This is not supported. Use $ref."),
  })
  .partial();

export interface ResolvedSchema {
  root: Schema;
  lookup: Record<string, Schema | boolean>;
  /** The root and every schema inside it. */
  parts: Schema[];
}

/** Works on a copy, since the library writes into the schema. */
export function resolveSchema(schema: JsonObject): ResolvedSchema {
  const root = structuredClone(schema) as Schema;
  const lookup = dereference(root);
  return { root, lookup, parts: [...new Set(Object.values(lookup))].filter((part) => isJsonObject(part)) };
}

/** Throws for a schema that could not give a true verdict, naming the place in it. */
export function checkSchema(schema: JsonObject): void {
  let resolved: ResolvedSchema;
  try {
    resolved = resolveSchema(schema);
  } catch (error) {
    throw invalid("invalid_schema", `This is not a valid JSON Schema: ${messageOf(error)}`);
  }
  for (const part of resolved.parts) {
    const place = (part.__absolute_uri__?.split("#/")[1] ?? "").replaceAll("/", ".");
    refusingAt(place, () => {
      validate(keywordsSchema, part);
      for (const pattern of [part.pattern ?? [], Object.keys(part.patternProperties ?? {})].flat()) patternOf(pattern);
      if (part.$ref !== undefined && resolved.lookup[part.__absolute_ref__ ?? ""] === undefined) {
        throw invalid("invalid_schema", `$ref "${part.$ref}" points to nothing in this schema. Nothing is fetched.`);
      }
    });
  }
}
