import { expect, test } from "vitest";
import { LOGGED_COLUMNS, loggedCaseReader, loggedMapping } from "./logged-answer.ts";

const reader = loggedCaseReader(loggedMapping(LOGGED_COLUMNS));
const answerOf = (cells, turns?) =>
  reader({ id: "one", input: "q", turns, variables: { actual_output: "Yes", ...cells } }).answer;

test.each([
  ["1,200", 1200],
  ["1 200 ms", 1200],
  ["1200,5", 1200.5],
  ["１２００", 1200],
  ["N/A", null],
])("the latency %j is %j", (latency_ms, value) => {
  expect(answerOf({ latency_ms, cost_usd: "$0.002" })).toMatchObject({ latency_ms: value, cost_usd: 0.002 });
});

test("lists may be written as pandas saves them", () => {
  const cells = { actual_output: "['One', 'Two']", tools_called: "['find', 'refund']", source_ids: "['faq-1']" };
  expect(answerOf(cells, ["a", "b"])).toMatchObject({
    actual_output: "Two",
    tool_calls: [{ name: "find" }, { name: "refund" }],
    source_ids: ["faq-1"],
  });
});

test("a cell that cannot be read is named, and is not scored as something else", () => {
  expect(() => answerOf({ latency_ms: "1.2 s" })).toThrow('Case "one", column "latency_ms": "1.2 s" is not a number.');
  expect(() => answerOf({ tools_called: '[{"name": "refund", "argu' })).toThrow('column "tools_called"');
});

test("a blank answer is no answer", () => {
  expect(answerOf({ actual_output: " \n" })).toBeNull();
  expect(answerOf({ actual_output: ["One", null] }, ["a", "b"])).toBeNull();
});
