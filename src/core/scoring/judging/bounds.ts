import { isJsonObject, type JsonObject } from "../../json.ts";
import { sentencesOf } from "../text/segments.ts";

/** JSON Schema keywords, by the name of the property that they are added to: `number`, or `verdicts.number`. */
export type Bounds = Record<string, JsonObject>;

/** Left alone, a small model repeats itself inside a text or a list until its tokens run out. */
const USUAL_BOUNDS: Bounds = {
  reason: { maxLength: 400 },
  quote: { maxLength: 300 },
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

export function boundedSchemaOf(schema: JsonObject, bounds: Bounds = {}, parent = ""): JsonObject {
  const { items, properties } = schema;
  if (isJsonObject(items)) return { ...schema, items: boundedSchemaOf(items, bounds, parent) };
  if (!isJsonObject(properties)) return schema;
  const bounded = Object.entries(properties).map(([name, field]) => [
    name,
    isJsonObject(field)
      ? {
          ...boundedSchemaOf(field, bounds, name),
          ...(bounds[`${parent}.${name}`] ?? bounds[name] ?? USUAL_BOUNDS[name]),
        }
      : field,
  ]);
  return { ...schema, properties: Object.fromEntries(bounded) };
}

/** Each place in a list repeats the schema of its items, and a server compiles them all. */
const MOST_PLACES = 20;

/** Holds each verdict of a list to its own number. That takes a much longer schema, so it is for a second asking. */
export function numberedInOrder(schema: JsonObject): JsonObject {
  if (!isJsonObject(schema.properties)) return schema;
  const fields = Object.entries(schema.properties).map(([name, field]) => [
    name,
    isJsonObject(field) ? inOrder(field) : field,
  ]);
  return { ...schema, properties: Object.fromEntries(fields) };
}

function inOrder(list: JsonObject): JsonObject {
  const { items, ...rest } = list;
  const length = Number(list.minItems);
  if (!isJsonObject(items) || !isJsonObject(items.properties) || !items.properties.number || !(length <= MOST_PLACES))
    return list;
  const { properties } = items;
  const prefixItems = Array.from({ length }, (_, index) => ({
    ...items,
    properties: { ...properties, number: { type: "number", enum: [index + 1] } },
  }));
  return { ...rest, prefixItems };
}
