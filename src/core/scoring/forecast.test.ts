import { expect, test } from "vitest";
import { frozen } from "../../testing/samples/scoring.ts";
import { responseMappingSchema } from "../contracts/connector.ts";
import { forecastScoring } from "./index.ts";

function forecast(definitions, { response = {}, evaluator_ids = {}, ...run } = {}) {
  const columns = [
    { name: "expected_output", type: "text", filled: 6 },
    { name: "Customer Tier", type: "text", filled: 10 },
  ];
  const dataset = { case_count: 10, columns, evaluator_ids };
  return forecastScoring(
    definitions.map(({ every_case, ...definition }) => ({ ...frozen(definition), every_case })),
    {
      dataset,
      repeats: 1,
      response: responseMappingSchema.parse(response),
      ...run,
    },
  );
}

test("an evaluator with nothing to score is named, with what it lacks and the fix", () => {
  const { evaluators, warnings, judge_calls } = forecast([{ type: "faithfulness" }, { type: "answer_correctness" }]);
  expect(evaluators).toEqual([
    { id: "faithfulness", cases: 0, missing: ["retrieval_context"], judge_calls: 0 },
    { id: "answer_correctness", cases: 6, missing: ["expected_output"], judge_calls: 6 },
  ]);
  expect(warnings).toEqual([
    expect.stringMatching(/^faithfulness has nothing to score.*retrieval_context path/),
    expect.stringMatching(/^answer_correctness skips 4 cases of 10/),
  ]);
  expect(judge_calls).toBe(6);
});

test("judge calls count repeats, the selection and one extraction for each result", () => {
  const pass2 = { type: "regex", extraction_regex: "a", uses_pass2: true };
  const definitions = [{ type: "faithfulness" }, pass2, { ...pass2, id: "second" }];
  const run = { response: { retrieval_context: "sources" }, repeats: 3, selected: 4 };
  expect(forecast(definitions, run)).toMatchObject({ judge_calls: 24, warnings: [] });
});

test("cases that name an evaluator are counted for that one, and for those that no case names", () => {
  const { evaluators } = forecast([{ type: "bias" }, { type: "toxicity" }, { type: "pii_leakage", every_case: true }], {
    evaluator_ids: { bias: 5, toxicity: 2 },
  });
  expect(evaluators.map(({ cases }) => cases)).toEqual([8, 5, 10]);
});

test("a name in a criterion must be an output field, a column or a standard field", () => {
  const criteria = "{{sure}} {{customer_tier}} {{input}} {{trace}} {{constructor}}";
  const { evaluators } = forecast([{ type: "custom_eval", config: { criteria } }], {
    response: { custom: { sure: "a" } },
  });
  expect(evaluators[0].missing).toEqual(["trace", "constructor"]);
});
