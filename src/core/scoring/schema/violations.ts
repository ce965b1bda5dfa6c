import { format, type OutputUnit, type Schema, type SchemaDraft, validate } from "@cfworker/json-schema";
import { isJsonObject, type Json, type JsonObject } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import { patternOf } from "../patterns.ts";
import { resolveSchema } from "./check-schema.ts";

export type Violation = { path: string; message: string };

const DRAFTS: [string, SchemaDraft][] = [
  ["draft-04", "4"],
  ["draft-06", "7"],
  ["draft-07", "7"],
  ["2019-09", "2019-09"],
];

/** Where a value breaks a schema. Throws rather than take unbounded time. */
export function violationsOf(value: Json, schema: JsonObject): Violation[] {
  const { root, lookup, parts } = resolveSchema(schema);
  const draft = DRAFTS.find(([mark]) => String(root.$schema).includes(mark))?.[1] ?? "2020-12";
  const meter = newMeter();
  const lent: string[] = [];
  try {
    for (const part of parts) {
      if (part.patternProperties) expandPatternProperties(part, keysIn(meter(value)));
      if (part.pattern !== undefined) lent.push(lendPatternAsFormat(part, part.pattern));
      // Not a standard format, and the library's expression for it takes exponential time.
      if (part.format === "url") part.format = "uri";
    }
    const { errors } = validate(meter(value), meter(root), draft, meter(lookup), true);
    return errors.filter((error, index) => !isSummary(error, errors[index + 1])).map(describe);
  } finally {
    for (const name of lent) delete format[name];
  }
}

/** The library would run a pattern with the backtracking RegExp. Its table of formats is its one way to run our own. */
function lendPatternAsFormat(part: Schema, source: string): string {
  const name = `pattern ${source}`;
  format[name] = patternOf(source).test;
  part.allOf = [...(part.allOf ?? []), { format: name }];
  delete part.pattern;
  return name;
}

/** For the same reason: the keys that the value has, and that match, become plain properties. */
function expandPatternProperties(part: Schema, keys: Set<string>): void {
  const properties = new Map(Object.entries(part.properties ?? {}));
  for (const [source, subschema] of Object.entries(part.patternProperties ?? {})) {
    for (const key of [...keys].filter(patternOf(source).test)) {
      properties.set(key, { allOf: [properties.get(key) ?? true, subschema] as Schema[] });
    }
  }
  part.properties = Object.fromEntries(properties);
  delete part.patternProperties;
}

function keysIn(value: Json, keys = new Set<string>()): Set<string> {
  if (isJsonObject(value)) for (const key of Object.keys(value)) keys.add(key);
  if (typeof value === "object" && value !== null) for (const inner of Object.values(value)) keysIn(inner, keys);
  return keys;
}

/** Nested references and uniqueItems multiply the work, and nothing can interrupt it, so every read is counted. */
function newMeter(): <Value>(value: Value) => Value {
  let reads = 0;
  const views = new WeakMap<object, object>();
  const count = <Read>(read: Read): Read => {
    reads += 1;
    if (reads > LIMITS.schemaSteps) throw new Error("Checking it against the schema takes too many steps.");
    return read;
  };
  const handler: ProxyHandler<object> = {
    get: (target, key) => meter(count(Reflect.get(target, key))),
    // Own keys only, or every object would have the required property "constructor".
    has: (target, key) => count(Object.hasOwn(target, key)),
  };
  function meter<Value>(value: Value): Value {
    if (typeof value !== "object" || value === null) return value;
    if (!views.has(value)) views.set(value, new Proxy(value, handler));
    return views.get(value) as Value;
  }
  return meter;
}

/** "Property a does not match its schema" only leads to the error that follows it. */
function isSummary(error: OutputUnit, next: OutputUnit | undefined): boolean {
  const wraps = ["$ref", "allOf", "if", "items", "prefixItems", "properties", "additionalProperties"];
  return wraps.includes(error.keyword) && next !== undefined;
}

function describe({ instanceLocation, keyword, error }: OutputUnit): Violation {
  const message = keyword === "false" ? "This is not allowed." : error.replace('format "pattern ', 'pattern "');
  return { path: decodeURIComponent(instanceLocation.slice(1)) || "/", message };
}
