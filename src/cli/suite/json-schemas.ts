import * as z from "zod";
import { evaluatorFileSchema, suiteFileSchema } from "./schema.ts";

export function suiteFileJsonSchema(): object {
  return jsonSchemaOf(suiteFileSchema, "Plumbline suite");
}

export function evaluatorFileJsonSchema(): object {
  return jsonSchemaOf(evaluatorFileSchema, "Plumbline evaluator");
}

/** Draft 7 is the one that every editor reads. */
function jsonSchemaOf(schema: z.ZodType, title: string): object {
  const described = z.toJSONSchema(schema, {
    target: "draft-7",
    io: "input",
    override({ jsonSchema }) {
      // A file may name its schema, and an address may still be `${NAME}`.
      if (jsonSchema.additionalProperties === false) jsonSchema.patternProperties = { "^\\$schema$": {} };
      if (jsonSchema.format === "uri") delete jsonSchema.format;
    },
  });
  return { title, ...described };
}
