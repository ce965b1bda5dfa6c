import { expect, test } from "vitest";
import { scoreSample } from "../../testing/samples/scoring.ts";
import { predefinedEvaluator } from "./predefined.ts";

const scoreOf = async (id, actual_output, item) =>
  (await scoreSample({ ...predefinedEvaluator(id), uses_pass2: false }, { case: item, answer: { actual_output } }))
    .value;

test.each([
  ["22.9", "22.86", 1],
  ["22.9 kg/m2", "22.86", 1],
  ["23", "22.86", 0],
  ["22.9 or 30", "22.86", 0],
  ["71%", "71", 1],
  ["oslo", "Oslo", 1],
  ["3 weeks", "3 weeks", 1],
  ["3 days", "3 weeks", 0],
])("two_pass of the final answer %j against %j, within 0.1, is %d", async (answer, expected_output, value) => {
  expect(await scoreOf("two_pass", answer, { expected_output, variables: { expected_tolerance: 0.1 } })).toBe(value);
});

test.each([
  ["A **Refund** takes 30 days.", '{"keywords":["refund","30 days"],"forbidden":["I can\'t"]}', 1],
  ["A refund takes 130 days.", '{"keywords":["refund","30 days"]}', 0.5],
  ["I can’t refund in 30 days.", '{"keywords":["refund","30 days"],"forbidden":["I can\'t"]}', 0],
  ["A refund", '["refund","label"]', 0.5],
  ["1,250 euros", "1,250, euros", 1],
  ["Anything", '{"type":"factual"}', null],
])("keyword of %j against %s is %s", async (answer, expected_output, value) => {
  expect(await scoreOf("keyword", answer, { expected_output })).toBe(value);
});
