import { isJsonObject, type Json } from "../../../core/json.ts";

/** The shape that a schema asks for, in a third of its tokens: `{"reason":string,"verdict":"yes"|"no"}`. */
export function outlineOf(schema: Json | undefined): string {
  if (!isJsonObject(schema)) return "any";
  const { type, properties, items, anyOf } = schema;
  if (Array.isArray(schema.enum)) return schema.enum.map((word) => JSON.stringify(word)).join("|");
  if (Array.isArray(anyOf)) return anyOf.map(outlineOf).join("|");
  if (type === "array") return `[${outlineOf(items)}]`;
  if (!isJsonObject(properties)) return [type].flat().join("|");
  const fields = Object.entries(properties).map(([name, field]) => `"${name}":${outlineOf(field)}`);
  return `{${fields.join(",")}}`;
}
