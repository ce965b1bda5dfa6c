import { expect, test } from "vitest";
import { frozen } from "../../../testing/samples/scoring.ts";
import { fingerprintOf, sampleSubject, scoreWithScorer } from "../index.ts";

const scorer = (config) => frozen({ type: "http", config: { url: "https://scorer.example.com", ...config } });

test.each([
  ['{"score": 0.80}', {}, 0.8],
  ["0", {}, 0],
  ["true", {}, 1],
  ['{"pass": false}', {}, 0],
  ['{"pass": false, "score": 0.9}', {}, 0],
  ['{"pass": true, "score": 0.2}', {}, 1],
  ['{"pass": true, "score": 0.9}', {}, 0.9],
  ['{"result": {"stars": "4"}}', { score_path: "result.stars", min_score: 1, max_score: 5 }, 0.75],
  ['{"score": 4}', {}, null],
  ['{"score": 0, "error": "The model timed out."}', {}, null],
  ['{"pass": "false", "score": 1}', {}, null],
  ['{"score": "high", "pass": true}', {}, null],
  ['{"score": null}', {}, null],
  ['{"score": 1}', { score_path: "rating" }, null],
  ["", {}, null],
])("the reply %j with %j is %j", async (body, config, value) => {
  const subject = sampleSubject({ answer: { actual_output: "" } });
  const { score } = await scoreWithScorer(scorer(config), subject, async () => ({ kind: "replied", body }));
  expect(score.value).toBe(value);
});

test("how a scorer is reached does not change its fingerprint", async () => {
  const configs = [{}, { concurrency: 1, headers: [{ name: "X-Key", value: "a" }] }, { score_path: "a" }];
  const [usual, reached, read] = await Promise.all(configs.map((config) => fingerprintOf(scorer(config))));
  expect([reached === usual, read === usual]).toEqual([true, false]);
});
