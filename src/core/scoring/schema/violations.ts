import { format, type OutputUnit, type Schema, type SchemaDraft, validate } from "@cfworker/json-schema";
import { isJsonObject, type Json, type JsonObject } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import { patternOf } from "../patterns.ts";
import { resolveSchema } from "./check-schema.ts";
import { listsWithDuplicates } from "./duplicates.ts";

export type Violation = { path: string; message: string };

const DRAFTS: [string, SchemaDraft][] = [
  ["draft-04", "4"],
  ["draft-06", "7"],
  ["draft-07", "7"],
  ["2019-09", "2019-09"],
];

/** A visit costs about as much as this many reads of the answer. */
const STEPS_A_VISIT = 5;

/** Where a value breaks a schema. Throws rather than take unbounded time. */
export function violationsOf(value: Json, schema: JsonObject): Violation[] {
  const { root, lookup, parts } = resolveSchema(schema);
  const draft = DRAFTS.find(([mark]) => String(root.$schema).includes(mark))?.[1] ?? "2020-12";
  const spend = newBudget();
  const metered = meter(value, spend);
  const repeating = parts.some(({ uniqueItems }) => uniqueItems)
    ? listsWithDuplicates(value, () => spend(STEPS_A_VISIT))
    : [];
  const lent: string[] = [];
  try {
    for (const part of parts) {
      if (part.patternProperties) expandPatternProperties(part, keysIn(metered));
      if (part.pattern !== undefined) lent.push(lendPatternAsFormat(part, part.pattern));
      // Not a standard format, and the library's expression for it takes exponential time.
      if (part.format === "url") part.format = "uri";
      if (part.uniqueItems) forbid(part, repeating);
      meterVisits(part, spend);
    }
    const { errors } = validate(metered, root, draft, lookup, true);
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

/** The library compares each two items. The lists that have duplicates are known by now, and only they are ruled out. */
function forbid(part: Schema, lists: Json[]): void {
  delete part.uniqueItems;
  if (lists.length > 0) part.allOf = [...(part.allOf ?? []), { if: { not: {} }, else: { not: { enum: lists } } }];
}

function keysIn(value: Json, keys = new Set<string>()): Set<string> {
  if (isJsonObject(value)) for (const key of Object.keys(value)) keys.add(key);
  if (typeof value === "object" && value !== null) for (const inner of Object.values(value)) keysIn(inner, keys);
  return keys;
}

type Spend = (steps: number) => void;

/** Nested references multiply the work, and nothing can interrupt it, so it is counted. */
function newBudget(): Spend {
  let left: number = LIMITS.schemaSteps;
  return (steps) => {
    left -= steps;
    if (left < 0) throw new Error("Checking it against the schema takes too many steps.");
  };
}

/** The library reads `$recursiveAnchor` at each visit to a schema, and then goes through its lists. */
function meterVisits(part: Schema, spend: Spend): void {
  const { $recursiveAnchor, enum: choices = [], required = [], properties = {}, allOf = [] } = part;
  const steps = STEPS_A_VISIT * (1 + allOf.length) + choices.length + required.length + Object.keys(properties).length;
  Object.defineProperty(part, "$recursiveAnchor", {
    get() {
      spend(steps);
      return $recursiveAnchor;
    },
  });
}

function meter(root: Json, spend: Spend): Json {
  const handler: ProxyHandler<object> = {
    get(target, key) {
      spend(1);
      return viewOf(Reflect.get(target, key));
    },
    // Own keys only, or every object would have the required property "constructor".
    has: (target, key) => Object.hasOwn(target, key),
  };
  const viewOf = <Value>(value: Value): Value =>
    typeof value === "object" && value !== null ? (new Proxy(value, handler) as Value) : value;
  return viewOf(root);
}

/** "Property a does not match its schema" only leads to the error that follows it. */
function isSummary(error: OutputUnit, next: OutputUnit | undefined): boolean {
  const wraps = ["$ref", "allOf", "if", "items", "prefixItems", "properties", "additionalProperties"];
  return wraps.includes(error.keyword) && next !== undefined;
}

function describe({ instanceLocation, keyword, keywordLocation, error }: OutputUnit): Violation {
  const message = /\/allOf\/\d+\/else\/not$/.test(keywordLocation)
    ? "It has duplicate items."
    : keyword === "false"
      ? "This is not allowed."
      : error.replace('format "pattern ', 'pattern "');
  return { path: decodeURIComponent(instanceLocation.slice(1)) || "/", message };
}
