// The processor time of the costliest inputs that one evaluator or path accepts, or how soon it refuses them. On one
// machine nothing else runs meanwhile, so each is a time for which one tenant makes the others wait.
import type { Json, JsonObject } from "../src/core/json.ts";
import { LIMITS } from "../src/core/limits.ts";
import { parsePath } from "../src/core/paths/parse.ts";
import { select } from "../src/core/paths/select.ts";
import { sampleSubject, scoreLocally } from "../src/core/scoring/index.ts";
import { type Definition, frozen } from "../src/testing/samples/scoring.ts";
import { listOf, objects, prose } from "./heavy/inputs.ts";

const schema = (given: JsonObject): Definition => ({ type: "json_schema", config: { schema: given } });
const regex = (pattern: string): Definition => ({ type: "regex", extraction_regex: pattern });
const doubling = Object.fromEntries(
  listOf(40, (n): [string, JsonObject] => [
    `d${n}`,
    n === 39 ? {} : { allOf: listOf(2, () => ({ $ref: `#/$defs/d${n + 1}` })) },
  ]),
);

function scoring(definition: Definition, actual_output: string, expected_output = "1250"): () => string {
  const [evaluator, subject] = [
    frozen(definition),
    sampleSubject({ case: { expected_output }, answer: { actual_output } }),
  ];
  return () => scoreLocally(evaluator, subject).status;
}

function selecting(source: string, root: Json): () => string {
  const path = parsePath(source);
  if (!("steps" in path)) throw new Error(`${source} is a pattern, not a path.`);
  return () => {
    try {
      select(root, path.steps);
      return "selected";
    } catch {
      return "refused";
    }
  };
}

const items = listOf(300_000, (id) => ({ id }));
const terms = listOf(200, () => "@.id<0").join("||");
const longest = LIMITS.responseBytes;
const ROWS: [string, () => () => string][] = [
  ["uniqueItems on 2,000 objects", () => scoring(schema({ uniqueItems: true }), objects(2_000))],
  ["uniqueItems on 250,000 objects", () => scoring(schema({ uniqueItems: true }), objects(250_000))],
  [
    "A schema for each of 10,000 objects",
    () => scoring(schema({ items: { properties: { id: { type: "integer" } } } }), objects(10_000)),
  ],
  ["A schema whose references double 40 times", () => scoring(schema({ $ref: "#/$defs/d0", $defs: doubling }), "1")],
  ["(?:.?){1000} four times on 100 kB", () => scoring(regex(`(${"(?:.?){1000}".repeat(4)}x)`), prose(100_000))],
  ["(?:.?){100}x on 10 kB", () => scoring(regex("((?:.?){100}x)"), `${prose(10_000)}x`)],
  ["(?:.?){100}x on 40 kB", () => scoring(regex("((?:.?){100}x)"), `${prose(40_000)}x`)],
  ["A usual pattern on 500 kB", () => scoring(regex("A: (\\d+)"), `${prose(500_000)} A: 1`)],
  ["A 200-term filter on 300,000 items", () => selecting(`items[?(${terms})].id`, { items })],
  ["A one-term filter on 300,000 items", () => selecting("items[?(@.id==7)].id", { items })],
  ["Every item of 300,000", () => selecting("items[*].id", { items })],
  ...(["exact_match", "token_f1", "levenshtein", "rouge", "refusal"] as const).flatMap((type) =>
    [30_000, 500_000, longest].map((length): (typeof ROWS)[number] => [
      `${type} on ${length / 1000} kB`,
      () => scoring({ type }, prose(length), prose(Math.min(length, 500_000), "hen")),
    ]),
  ),
  ...[100_000, 500_000, longest].flatMap((length): typeof ROWS => [
    [
      `contains, 1,000 forbidden texts, on ${length / 1000} kB`,
      () =>
        scoring(
          { type: "contains", config: { mode: "none", values: listOf(1_000, (n) => `egg${n} b`) } },
          prose(length),
        ),
    ],
    [
      `contains on ${length / 1000} kB`,
      () => scoring({ type: "contains", config: { values: ["hen"] } }, prose(length)),
    ],
    [
      `length in words on ${length / 1000} kB`,
      () => scoring({ type: "length", config: { max: 9, unit: "words" } }, prose(length)),
    ],
    [
      `length in sentences on ${length / 1000} kB`,
      () => scoring({ type: "length", config: { max: 9, unit: "sentences" } }, prose(length, "Go. It")),
    ],
  ]),
];

console.log("| Input | Outcome | Processor time, ms |\n|---|---|---|");
for (const [name, prepare] of ROWS) {
  const work = prepare();
  const started = process.threadCpuUsage();
  const outcome = work();
  const milliseconds = Math.round(process.threadCpuUsage(started).user / 1000);
  console.log(`| ${name} | ${outcome} | ${milliseconds} |`);
}
