import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { frozen } from "../../../testing/samples/scoring.ts";
import { sampleSubject, scoreLocally } from "../index.ts";

function score(type, config, answer, scored = {}) {
  const given = typeof answer === "string" ? { actual_output: answer } : { actual_output: "", ...answer };
  return scoreLocally(frozen({ type, config }), sampleSubject({ case: scored, answer: given }));
}

test.each([
  ["exact_match", {}, ["expected_output"]],
  ["token_f1", {}, ["expected_output"]],
  ["contains", { include_expected: true }, ["expected_output"]],
  ["tool_correctness", {}, ["tools_called", "expected_tools"]],
  ["latency", { max_ms: 1 }, ["latency_ms"]],
  ["latency", { max_ms: 1, until: "first_text" }, ["first_text_ms"]],
  ["cost", { max_usd: 1 }, ["cost"]],
])("%s %j is skipped for want of %j", (type, config, missing) => {
  expect(score(type, config, "")).toMatchObject({ status: "skipped", value: null, missing });
});

test.each([
  [{}, " Paris\n", "Paris", 1],
  [{}, "a\r\nb", "a\nb", 1],
  [{}, "cafe\u0301", "café", 1],
  [{}, "paris", "Paris", 0],
  [{}, "Paris.", "Paris", 0],
  [{ case_sensitive: false }, "STRASSE", "Straße", 1],
])("exact_match %j of %j and %j is %d", (config, answer, expected_output, value) => {
  expect(score("exact_match", config, answer, { expected_output }).value).toBe(value);
});

test.each([
  [{ values: ["42", "Answer"] }, 1],
  [{ values: ["42", "refund"] }, 0],
  [{ values: 42 }, 1],
  [{ values: ["answer"] }, 0],
  [{ values: ["answer"], case_sensitive: false }, 1],
  [{ values: ["42", "refund"], mode: "any" }, 1],
  [{ values: ["refund"], mode: "any" }, 0],
  [{ values: ["refund"], mode: "none" }, 1],
  [{ values: ["refund", "42"], mode: "none" }, 0],
  [{ values: ["4."] }, 0],
  [{ include_expected: true }, 1],
])("contains %j is %d", (config, value) => {
  expect(score("contains", config, "Answer: 42", { expected_output: "42" }).value).toBe(value);
});

test.each([
  [{ max: 2 }, "👍é", 1],
  [{ max: 2 }, "abc", 0],
  [{ min: 1 }, " ", 0],
  [{ min: 4, max: 4, unit: "words" }, "It's 3.5 km, roughly!", 1],
  [{ max: 2, unit: "words" }, "私は猫が好きです", 0],
  [{ min: 2, max: 2, unit: "sentences" }, "Dr. Lee paid $3.50. Then she left.", 1],
])("length %j of %j is %d", (config, answer, value) => {
  expect(score("length", config, answer).value).toBe(value);
});

test.each([
  ["The Cat, sat!", "the cat sat", 1],
  // Precision 2/4 and recall 2/3.
  ["the the the cat", "the cat sat", 0.5714],
  ["dog", "the cat", 0],
  ["", "the cat", 0],
  ["✓", "✓", 1],
])("token_f1 of %j and %j is %d", (answer, expected_output, value) => {
  expect(score("token_f1", {}, answer, { expected_output }).value).toBeCloseTo(value, 4);
});

test("token_f1 counts a long answer as it counts each of its lines", () => {
  const line = "It is **-4.90** euros for *C++ and* 1,000 more.\n";
  const overlap = (times) => score("token_f1", {}, line.repeat(times), { expected_output: line });
  expect(overlap(1).reason).toBe("9 words in common, of 9 in the answer and 9 expected.");
  expect(overlap(3_000).reason).toBe("9 words in common, of 27000 in the answer and 9 expected.");
});

test("latency and cost pass up to and including their limit", () => {
  const timed = { latency_ms: 900, first_text_ms: 100 };
  expect([900, 899].map((max_ms) => score("latency", { max_ms }, timed).value)).toEqual([1, 0]);
  expect(score("latency", { max_ms: 100, until: "first_text" }, timed).value).toBe(1);
  expect([0.3, 0.29].map((max_usd) => score("cost", { max_usd }, { cost_usd: 0.1 + 0.2 }).value)).toEqual([1, 0]);
});

describe("tool_correctness", () => {
  const calls = (list) => (typeof list === "string" ? [...list].map((name) => ({ name })) : list);
  const tools = (config, wanted, made) =>
    score("tool_correctness", config, { tool_calls: calls(made) }, { expected_tools: calls(wanted) });
  const city = (name) => ({ name: "w", arguments: { city: name, days: 2 } });

  test.each([
    [{}, "abc", "cxba", 1],
    [{}, "abcd", "ab", 0.5],
    [{}, "aa", "a", 0.5],
    [{}, "a", "A", 0],
    [{}, "a", "", 0],
    [{}, "", "", 1],
    [{}, "", "a", 0],
    [{ mode: "ordered" }, "abcd", "axbcd", 1],
    [{ mode: "ordered" }, "abcd", "bcda", 0.75],
    [{ mode: "exact" }, "ab", "ab", 1],
    [{ mode: "exact" }, "ab", "ba", 0],
    [{ mode: "exact" }, "ab", "abb", 0],
    [{ forbidden_tools: ["x"] }, "a", "ax", 0],
    [{}, [city("Oslo")], [{ name: "w", arguments: '{"days":2,"city":"Oslo"}' }], 1],
    [{}, [city("Oslo")], [city("Rome")], 0],
    [{ check_arguments: false }, [city("Oslo")], [city("Rome")], 1],
    [{}, [city("Oslo")], "w", 1],
    [{}, [{ name: "w" }, city("Oslo")], [city("Oslo"), city("Rome")], 1],
  ])("%j expecting %j and given %j is %d", (config, wanted, made, value) => {
    expect(tools(config, wanted, made).value).toBe(value);
  });

  test("says what went wrong with each call", () => {
    const { reason } = tools({ mode: "ordered" }, [...calls("abcd"), city("Oslo")], [...calls("bca"), city("Rome")]);
    expect(reason).toBe(
      'Expected calls made: 2 of 5. Not called: "d". Called with other arguments: "w". Called out of order: "a".',
    );
  });

  test("ordered agrees with the textbook recurrence for the longest common subsequence", async () => {
    const common = (a, b) =>
      !a || !b
        ? 0
        : a[0] === b[0]
          ? 1 + common(a.slice(1), b.slice(1))
          : Math.max(common(a.slice(1), b), common(a, b.slice(1)));
    const names = (minLength) => fc.string({ unit: fc.constantFrom(..."abc"), minLength, maxLength: 7 });
    const agrees = (wanted, made) =>
      expect(tools({ mode: "ordered" }, wanted, made).value).toBeCloseTo(common(wanted, made) / wanted.length, 9);
    await fc.assert(
      fc.property(names(1), names(0), (wanted, made) => void agrees(wanted, made)),
      { seed: 4, numRuns: 300 },
    );
  });
});

describe("json_schema", () => {
  const ORDER = {
    type: "object",
    required: ["id"],
    properties: { id: { $ref: "#/$defs/id" }, when: { format: "date" } },
    patternProperties: { "^x-": { type: "number" } },
    additionalProperties: false,
    $defs: { id: { type: "string", pattern: "^A\\d+$" } },
  };
  const check = (schema, answer, config = {}) => score("json_schema", { schema, ...config }, answer);

  test.each([
    ['{"id":"A1","x-n":2,"when":"2026-02-28"}', 1, "fits"],
    ["{}", 0, '"id"'],
    ['{"id":7}', 0, "At /id:"],
    ['{"id":"B1"}', 0, 'pattern "^A\\d+$"'],
    ['{"id":"A1","x-n":"2"}', 0, "At /x-n:"],
    ['{"id":"A1","é":2}', 0, "At /é: This is not allowed."],
    ['{"id":"A1","when":"2026-02-30"}', 0, "date"],
    ['Sure: {"id":"A1"}', 0, "not JSON"],
    ['```json\n{"id":"A1"}\n```', 0, "allow_code_fence"],
  ])("%j is %d", (answer, value, words) => {
    expect(check(ORDER, answer)).toMatchObject({ value, reason: expect.stringContaining(words) });
  });

  test("accepts a code fence if asked, and null or false as JSON", () => {
    expect(check(ORDER, '```json\n{"id":"A1"}\n```', { allow_code_fence: true }).value).toBe(1);
    expect(["null", "false"].map((answer) => check({}, answer).value)).toEqual([1, 1]);
    expect(check({ required: ["constructor"] }, "{}").value).toBe(0);
  });

  test.each([
    [{ properties: { a: { type: "text" } } }, "config.schema.properties.a.type"],
    [{ required: "id" }, "config.schema.required"],
    [{ properties: { a: "string" } }, "config.schema.properties.a"],
    [{ $ref: "#/$defs/gone" }, "points to nothing"],
    [{ pattern: "(?=a)" }, "lookahead"],
  ])("the faulty schema %j is refused, rather than failing every answer", (schema, words) => {
    expect(() => check(schema, "{}")).toThrow(words);
  });

  test("no pattern or format backtracks", () => {
    const hard = `${"a".repeat(5_000)}!`;
    expect(check({ pattern: "^(a+)+$" }, `"${hard}"`).value).toBe(0);
    expect(check({ patternProperties: { "^(a+)+$": false } }, `{"${hard}":1}`).value).toBe(1);
    expect(check({ format: "url" }, `"http://${hard} "`).value).toBe(0);
  });

  test("a schema that multiplies its work, or never ends, errors", () => {
    const twice = (level) => ({
      allOf: Array(2)
        .fill(0)
        .map(() => ({ $ref: `#/$defs/${level + 1}` })),
    });
    const $defs = { ...Array.from({ length: 60 }, (_, level) => twice(level)), 60: true };
    expect(check({ $ref: "#/$defs/0", $defs }, "1")).toMatchObject({ status: "errored", value: null });
    expect(check({ $ref: "#" }, "1")).toMatchObject({ status: "errored", value: null });
  });
});

test.each([
  ["refund", "failed"],
  ["search", "passed"],
])("with no expected tools, a call to %s beside a forbidden refund has %s", (name, status) => {
  expect(score("tool_correctness", { forbidden_tools: ["refund"] }, { tool_calls: [{ name }] }).status).toBe(status);
});
