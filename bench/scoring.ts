// Times the evaluators that need no judge, on one core and outside the engine.
import type { JsonObject } from "../src/core/json.ts";
import { sampleSubject, scoreLocally } from "../src/core/scoring/index.ts";
import { type Definition, frozen } from "../src/testing/samples/scoring.ts";

const PROSE = `${"She sells 16 eggs a day, at 2 dollars each. ".repeat(11)}\nA: 1,250`;
const MARKDOWN = "- She sells **16** eggs — that’s `2`\u00a0€ [each](https://a.example).\n".repeat(8);
const ORDER = JSON.stringify({ id: "A17", lines: Array.from({ length: 10 }, (_, count) => ({ item: "egg", count })) });
const SCHEMA: JsonObject = {
  required: ["id", "lines"],
  properties: { id: { pattern: "^A\\d+$" }, lines: { items: { properties: { count: { type: "integer" } } } } },
};

const WORK: [Definition, string][] = [
  [{ type: "exact_match" }, PROSE],
  [{ type: "contains", config: { values: ["1,250"] } }, PROSE],
  [{ type: "contains", config: { values: ["I can't"], mode: "none" } }, MARKDOWN],
  [{ type: "contains", config: { values: ["16 eggs"] } }, MARKDOWN],
  [{ type: "contains", config: { values: ["16 eggs"] } }, MARKDOWN.repeat(1_000)],
  [{ type: "regex", extraction_regex: "A: (.*)" }, PROSE],
  [{ type: "regex", extraction_regex: "([\\d,]+)", config: { match: "last" } }, PROSE],
  [{ type: "length", config: { max: 200, unit: "words" } }, PROSE],
  [{ type: "token_f1" }, PROSE],
  [{ type: "json_schema", config: { schema: SCHEMA } }, ORDER],
  [{ type: "regex", extraction_regex: "(a+)+$" }, `${"a".repeat(100_000)}!`],
];

for (const [definition, actual_output] of WORK) {
  const evaluator = frozen(definition);
  const subject = sampleSubject({ case: { expected_output: "1250" }, answer: { actual_output } });
  // Processor time, which other work on the machine does not add to.
  const started = process.cpuUsage();
  const seconds = (): number => process.cpuUsage(started).user / 1e6;
  let count = 0;
  for (; seconds() < 1; count += 1) {
    if (scoreLocally(evaluator, subject).value === null) throw new Error(`${definition.type} gave no score.`);
  }
  const label = `${definition.type} ${definition.extraction_regex ?? ""}`.padEnd(20);
  console.log(
    `${label} ${String(actual_output.length).padStart(7)} characters ${Math.round(count / seconds())} a second`,
  );
}
