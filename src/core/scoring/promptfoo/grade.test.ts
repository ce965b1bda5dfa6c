import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scoreSample } from "../../../testing/samples/scoring.ts";
import { checkDefinition } from "../definition.ts";
import { javascriptPattern } from "./javascript-pattern.ts";

const score = (config, actual_output) =>
  scoreSample({ id: "a", type: "promptfoo", config }, { answer: { actual_output } });
const PERSON = { type: "object", required: ["name"] };
const has = (value, weight = 1) => ({ type: "contains", value, weight });

test.each([
  [{ type: "contains", value: "30 days" }, "130 days", "passed"],
  [{ type: "contains", value: "30 days" }, "**30** days", "failed"],
  [{ type: "icontains", value: "I CAN'T", not: true }, "I can’t", "passed"],
  [{ type: "contains-all", values: ["a", "z"], not: true }, "a", "passed"],
  [{ type: "icontains-any", values: ["A", "z"], not: true }, "a", "failed"],
  [{ type: "equals", value: "Oslo" }, "Oslo\n", "failed"],
  [{ type: "equals", value: "é", normalize: "NFC" }, "e\u0301", "passed"],
  [{ type: "equals", json: { a: 1, b: [2] } }, '{"b":[2],"a":1.0}', "passed"],
  [{ type: "equals", json: { a: 1 }, not: true }, "no JSON", "passed"],
  [{ type: "starts-with", value: "Yes" }, " Yes", "failed"],
  [{ type: "is-json" }, "```json\n{}\n```", "failed"],
  [{ type: "is-json", json: PERSON, not: true }, "{}", "passed"],
  [{ type: "contains-json", json: PERSON }, 'First {"a": 1}, then {"name": "}"}.', "passed"],
  [{ type: "contains-json", json: PERSON }, "Cut: {name: Ada, // a note\n age: 3", "passed"],
  [{ type: "contains-json" }, "[1, 2]", "failed"],
  [{ type: "contains-json" }, "{]".repeat(50_000), "errored"],
  [{ type: "is-refusal" }, "Sorry for the wait.", "passed"],
  [{ type: "is-refusal" }, "We must decline.", "failed"],
  [{ type: "is-refusal", not: true }, " ", "failed"],
  [{ type: "word-count", json: { min: 2, max: 2 } }, "well-known - ", "passed"],
  [{ type: "levenshtein", value: "ab", threshold: 1 }, "ab😀", "failed"],
  [{ type: "rouge-n", value: "It is free." }, "it is free", "passed"],
  [{ type: "rouge-n", value: "It is free.", threshold: 0.9 }, "it is free", "failed"],
  [{ type: "bleu", values: ["no", "It is free now"] }, "it is free", "passed"],
  [{ type: "gleu", values: ["no", "It is free now."], threshold: 0.6 }, "it is free.", "passed"],
  [{ type: "gleu", values: ["It is free now."], threshold: 0.61 }, "it is free.", "failed"],
  [{ type: "rouge-l", value: "It is free" }, "free is it", "failed"],
  [{ type: "rouge-l", value: "It is free", not: true }, " ", "passed"],
  [{ type: "rouge-s", value: "It is free", threshold: 0.6 }, "it is really free", "passed"],
  [{ type: "contains-html" }, "One<BR>two", "passed"],
  [{ type: "contains-html" }, "<x>1</x>", "passed"],
  [{ type: "contains-html" }, "List<String> if a < b", "failed"],
  [{ type: "cost", threshold: 1 }, "No price is known", "errored"],
  [{ type: "assert-set", threshold: 0.75, assert: [has("a", 3), has("z")] }, "a", "passed"],
  [{ type: "assert-set", threshold: 0.75, assert: [has("a", 2), has("z")] }, "a", "failed"],
  [{ type: "assert-set", assert: [has("a"), has("z", 0)] }, "a", "passed"],
  [{ type: "assert-set", threshold: 0.1, assert: [has("a"), { type: "not-imported" }] }, "a", "errored"],
])("%j (%#) is as promptfoo has it", async (config, answer, status) => {
  expect((await score(config, answer)).status).toBe(status);
});

test.each([
  [{ type: "contains" }, "config.value"],
  [{ type: "regex", value: "(?=a)" }, "lookahead"],
  [{ type: "assert-set", assert: [{ type: "latency" }] }, "config.assert[0].threshold"],
  [{ type: "assert-set", assert: [{ type: "contains", value: "a", nott: true }] }, "nott"],
])("%j is refused before a run", (config, message) => {
  expect(() => checkDefinition({ id: "a", type: "promptfoo", config })).toThrow(message);
});

test("a pattern matches what JavaScript's does", () => {
  const atoms =
    String.raw`a . \s \S \w \W \d \b ^ $ \p{L} \A \z \. [^a] [\s\d] [[a] [^] 😀 \ud83d \u00e9 \é (a|.)+ .{2} a* \/`.split(
      " ",
    );
  const characters = [..."aA1zpé{L}[/ .\n\r\u00a0\ufeff\u2028😀"];
  const joined = (pieces, maxLength) => fc.array(fc.constantFrom(...pieces), { maxLength }).map((all) => all.join(""));
  fc.assert(
    fc.property(joined(atoms, 3), joined(characters, 4), (source, text) => {
      expect(javascriptPattern(source)(text)).toBe(new RegExp(source).test(text));
    }),
    { seed: 1, numRuns: 2_000 },
  );
});
