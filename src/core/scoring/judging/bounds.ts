import { isJsonObject, type JsonObject } from "../../json.ts";
import { sentencesOf } from "../text/segments.ts";

/** JSON Schema keywords, by the name of the property that they are added to. */
export type Bounds = Record<string, JsonObject>;

/** Left alone, a small model repeats itself inside a text or a list until its tokens run out. */
const USUAL_BOUNDS: Bounds = {
  reason: { maxLength: 400 },
  quote: { maxLength: 300 },
  quotes: { maxItems: 2, items: { type: "string", minLength: 1, maxLength: 300 } },
  goal: { maxLength: 200 },
  tool: { maxLength: 200 },
  findings: { maxItems: 4 },
  errors: { maxItems: 4 },
};

const LONGEST_CHOICE_OF_QUOTES = 5000;

/** A small model cannot copy words exactly, but it can choose a sentence. */
export function quoteFrom(texts: string[]): Bounds {
  if (texts.join("").length > LONGEST_CHOICE_OF_QUOTES) return {};
  const sentences = new Set(texts.flatMap(sentencesOf).map(({ text }) => text));
  return sentences.size > 0 ? { quote: { enum: [...sentences] } } : {};
}

export function boundedSchemaOf(schema: JsonObject, bounds: Bounds = {}): JsonObject {
  const { items, properties } = schema;
  if (isJsonObject(items)) return { ...schema, items: boundedSchemaOf(items, bounds) };
  if (!isJsonObject(properties)) return schema;
  const bounded = Object.entries(properties).map(([name, field]) => [
    name,
    isJsonObject(field) ? { ...boundedSchemaOf(field, bounds), ...(bounds[name] ?? USUAL_BOUNDS[name]) } : field,
  ]);
  return { ...schema, properties: Object.fromEntries(bounded) };
}
