import { isJsonObject, type JsonObject } from "../../json.ts";

/** JSON Schema keywords, by the name of the property that they are added to. */
export type Bounds = Record<string, JsonObject>;

/** Left alone, a small model repeats itself inside a text or a list until its tokens run out. */
const USUAL_BOUNDS: Bounds = {
  reason: { maxLength: 400 },
  quote: { maxLength: 300 },
  quotes: { maxItems: 4, items: { type: "string", maxLength: 300 } },
  goal: { maxLength: 200 },
  tool: { maxLength: 200 },
  findings: { maxItems: 10 },
  errors: { maxItems: 10 },
};

export function boundedSchemaOf(schema: JsonObject, bounds: Bounds = {}): JsonObject {
  const { items, properties } = schema;
  if (isJsonObject(items)) return { ...schema, items: boundedSchemaOf(items, bounds) };
  if (!isJsonObject(properties)) return schema;
  const bounded = Object.entries(properties).map(([name, field]) => [
    name,
    isJsonObject(field) ? { ...boundedSchemaOf(field, bounds), ...USUAL_BOUNDS[name], ...bounds[name] } : field,
  ]);
  return { ...schema, properties: Object.fromEntries(bounded) };
}
