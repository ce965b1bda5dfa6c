import { expect, test } from "vitest";
import { catalog, sampleSubject, scoreIfSkipped } from "../../../../src/core/scoring/index.ts";
import { inspect } from "../edit/inspect.ts";
import { sampleFields, typedSample } from "./sample.ts";

const METRICS = catalog();
const CONFIGS = {
  policy_compliance: { rules: ["Be kind."] },
  g_eval: { criteria: "Clear.", needs: ["retrieval_context"] },
  custom_eval: { criteria: ["It suits {{plan}} and {{model}}.", ""] },
  contains: { include_expected: true, values: [""] },
  json_schema: { schema: {} },
  length: { max: 1 },
  promptfoo: { type: "contains", value: "a" },
  latency: { max_ms: 1 },
  cost: { max_usd: 1 },
  http: { url: "https://scorer.example.com/{{plan}}" },
};

test.each(METRICS)("the form of $type asks for all that it needs", (metric) => {
  const draft = { id: "", type: metric.type, extraction_regex: ".", eval_prompt: "{response} {expected} 1-5" };
  const inspection = inspect({ ...draft, config: CONFIGS[metric.type] }, metric);
  const { evaluator, error, warnings } = inspection;
  expect([error, warnings]).toEqual([undefined, []]);
  const fields = sampleFields(metric, inspection);
  const sample = typedSample(fields, new Map(fields.map(({ name }) => [name, "1"])));
  expect(scoreIfSkipped(evaluator, sampleSubject(sample))).toBeNull();
});

test("earlier turns alternate, and the input and the answer end the conversation", () => {
  const fields = sampleFields(
    METRICS.find(({ type }) => type === "knowledge_retention"),
    undefined,
  );
  const texts = new Map(
    Object.entries({ transcript: "I am Bo.\n \nHello,\nBo.", input: "Who am I?", actual_output: "Bo." }),
  );
  expect(typedSample(fields, texts).transcript.map(({ role, content }) => `${role}: ${content}`)).toEqual([
    "user: I am Bo.",
    "assistant: Hello,\nBo.",
    "user: Who am I?",
    "assistant: Bo.",
  ]);
});
