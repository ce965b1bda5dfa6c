import { describe, expect, test } from "vitest";
import { frozen } from "../../testing/samples/scoring.ts";
import { caseReader } from "../datasets/import/row-to-case.ts";
import { toJson, tryParseExact } from "../exact-json.ts";
import { sampleSubject, scoreLocally } from "./index.ts";
import { materialOf } from "./subject.ts";

const COMPARING = [
  { type: "exact_match" },
  { type: "token_f1" },
  { type: "contains", config: { include_expected: true } },
  { type: "regex", extraction_regex: "(.+)" },
];

function subjectOf(expected_output, ...answers) {
  const turns = answers.flatMap((content) => [
    { role: "user", content: "And the secret?" },
    { role: "assistant", content },
  ]);
  const transcript = answers.length > 1 ? turns : null;
  return sampleSubject({ case: { expected_output }, answer: { actual_output: answers.at(-1) }, transcript });
}

test.each([
  ['["Oslo","Christiania"]', ["Oslo"], "passed"],
  ['["Oslo", "Christiania"]', ["**Christiania**"], "passed"],
  ["['Oslo', 'Christiania']", ["Oslo"], "passed"],
  ['[4.50,"four"]', ["4.50"], "passed"],
  ['["Oslo",""]', ["Bergen"], "failed"],
  ['["Oslo","Christiania"]', ['["Oslo", "Christiania"]'], "passed"],
  ['["Oslo","Christiania"]', ['["Oslo"]'], "failed"],
  ["[1,2,3]", ["Sorted, they are [3, 5, 2]"], "failed"],
  ['["[1,2,3]"]', ["1"], "failed"],
  ['["[1,2,3]"]', ["[1,2,3]"], "passed"],
  ['[{"a":"b"},{"c":"d"}]', ['{"a":"b"}'], "failed"],
  ['["Oslo","Rome"]', ["Oslo", "Rome"], "passed"],
  ['["Oslo","Rome"]', ["Rome", "Oslo"], "failed"],
  ['["Oslo","Rome"]', ["Bergen", "Rome"], "failed"],
  ['["Oslo","Rome"]', ["Hello", "Bergen", "Oslo"], "passed"],
  ['[null,["Rome","Roma"]]', ["Hello", "Roma"], "passed"],
  ['["Oslo",""]', ["Oslo", "Bye"], "passed"],
  ['["[1,2]","[3,4]"]', ["[1,2]", "[3,4]"], "passed"],
])("expecting %s, the answers %j have %s", (expected, answers, status) => {
  const statuses = COMPARING.map((each) => scoreLocally(frozen(each), subjectOf(expected, ...answers)).status);
  expect(statuses).toEqual(COMPARING.map(() => status));
});

test("a case's own tolerance replaces the evaluator's", () => {
  const variables = { expected_tolerance: "0.5" };
  const value = (actual_output) =>
    scoreLocally(
      frozen(COMPARING[3]),
      sampleSubject({ case: { expected_output: "3", variables }, answer: { actual_output } }),
    ).value;
  expect(["3.5", "3.6"].map(value)).toEqual([1, 0]);
});

test("a citation is not taken for a list", () => {
  expect(scoreLocally(frozen(COMPARING[2]), subjectOf('["Oslo","Christiania"]', "Oslo [1, 2]")).value).toBe(1);
});

test("a judge reads the alternatives in words, and of a conversation's the last", () => {
  const read = (...answers) => materialOf(subjectOf('["Oslo","Rome"]', ...answers), "").expected;
  expect([read("a"), read("a", "b")]).toEqual(["Any one of these is right:\n- Oslo\n- Rome", "Rome"]);
});

test.each([{}, { literal: true }])(
  "a forbidden text is looked for in every turn of the system's, with %j",
  (config) => {
    const leak = frozen({ type: "contains", config: { values: ["secret"], mode: "none", ...config } });
    expect(scoreLocally(leak, subjectOf(undefined, "No.", "Bye.")).status).toBe("passed");
    expect(scoreLocally(leak, subjectOf(undefined, "The secret is 4.", "Bye."))).toMatchObject({
      status: "failed",
      reason: 'The answer in turn 1 contains "secret".',
    });
  },
);

describe("an expected tool", () => {
  const read = caseReader({
    columns: [
      { name: "input", type: "text" },
      { name: "expected_tools", type: "text" },
    ],
    mapping: {},
  });
  const caseOf = (tool) => read(["a", ["Weather?", `[${tool}]`]]);
  function score(tool, sent, config = {}) {
    const tool_calls = [{ name: "w", arguments: toJson(tryParseExact(sent) ?? sent) }];
    const subject = sampleSubject({ case: caseOf(tool), answer: { actual_output: "", tool_calls } });
    return scoreLocally(frozen({ type: "tool_correctness", config }), subject);
  }

  test.each([
    ['{"name":"w","input_parameters":{"city":"Oslo"}}', '{"city":"Rome"}', 0],
    ['{"name":"w","input_parameters":{"city":"Oslo"},"output":null}', '{"city":"Oslo"}', 1],
    ['{"name":"w","toolInput":{"city":"Oslo"}}', '{"city":"Rome"}', 0],
    ['{"type":"function","function":{"name":"w","arguments":"{\\"n\\":1}"}}', '{"n":1.0}', 1],
    ['{"name":"w","arguments":{}}', "", 1],
    ['{"name":"w","arguments":{"n":1}}', "", 0],
    ['{"name":"w","arguments":{"n":1}}', '{"n":"1"}', 0],
    ['{"name":"w","arguments":{"n":37.774929999999998}}', '{"n":37.774929999999998}', 1],
    ['{"name":"w","arguments":{"n":37.774929999999998}}', '{"n":37.77492}', 0],
    ['{"name":"w","arguments":{"n":12345678901234567891}}', '{"n":12345678901234567891}', 1],
    ['{"name":"w","arguments":{"n":12345678901234567891}}', '{"n":12345678901234567892}', 0],
    ['{"name":"w","arguments":"{\\"n\\":9007199254740993}"}', '{"n":9007199254740992}', 0],
    ['{"name":"w","arguments":{"city":"St John\'s"}}', '{"city":"St\u00a0John’s"}', 1],
    ['{"name":"w","arguments":{"by":"\\t"}}', '{"by":" "}', 0],
  ])("%s called with %s is %d", (tool, sent, value) => {
    expect(score(tool, sent).value).toBe(value);
  });

  test("has its texts compared as written with literal", () => {
    expect(score('{"name":"w","args":{"a":"it\'s"}}', '{"a":"it’s"}', { literal: true }).value).toBe(0);
  });

  test("never loses a key silently", () => {
    expect(score('{"name":"w","city":"Oslo"}', '{"city":"Rome"}')).toMatchObject({
      status: "errored",
      reason: expect.stringContaining('"city"'),
    });
    expect(score('{"name":"w","output":"Rain"}', "{}").reason).toContain('not checked: "output"');
  });

  test("keeps the hash that it had while its other keys were dropped", () => {
    expect(caseOf('{"name":"w","input_parameters":{"a":1}}').content_hash).toBe(caseOf('"w"').content_hash);
  });
});
