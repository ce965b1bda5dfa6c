import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { endpoint, workspace } from "../../src/testing/cli/cli.ts";
import { startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";
import { corpusPath } from "../../src/testing/samples/corpus.ts";

/** The manual's JSON files, byte for byte: three evaluators, and a test definition that names the first. */
const FILES = readFileSync(corpusPath("..", "reference", "evaluators.txt"), "utf8").match(/^\{$.*?^\}$/gms);
const [pattern, prompted, hybrid, definition] = FILES.map((text) => JSON.parse(text));

async function run(answer: string, replies: { prompted: string; hybrid: string }, suite: object) {
  const bot = await endpoint(() => ({ answer }));
  const opening = prompted.eval_prompt.slice(0, 10);
  const judge = await startFakeJudge(({ prompt }) => (prompt.startsWith(opening) ? replies.prompted : replies.hybrid));
  onTestFinished(judge.close);
  const paths = ["evaluators/a.json", "evaluators/b.json", "evaluators/c.json", "test.json"];
  const connector = { url: bot.url, response: { actual_output: "answer" } };
  const folder = workspace({
    ...Object.fromEntries(paths.map((path, index) => [`test_definitions/${path}`, FILES[index]])),
    "cases.json": [{ input: definition.prompt, expected: definition.expected }],
    "suite.yaml": { name: "Manual", connector, judge: judge.definition(), ...suite },
  });
  const { code, stderr } = await folder.run("run suite.yaml --output report.json");
  expect(code, stderr).toBeLessThan(2);
  return { code, ...folder.json("report.json"), bot, judge };
}

test.each([
  [`About ${definition.expected}.0 % of it.`, 1, 0],
  ["About 99%.", 0, 1],
])("the test definition is scored by the evaluator that it names: %j gives %d", async (answer, value, exitCode) => {
  const { code, results, bot, judge } = await run(answer, {}, { dataset: { file: "test_definitions" } });
  expect(results).toMatchObject([{ case_id: definition.id, scores: { [pattern.id]: { value } } }]);
  expect(Object.keys(results[0].scores)).toEqual([pattern.id]);
  expect(bot.requests.map((request) => request.json().input)).toEqual([definition.prompt]);
  expect([code, judge.requests.length]).toEqual([exitCode, 0]);
});

test.each([
  ["1", 0, 10],
  ["Score: 2", 0.5, 70],
  ["3", 1, 100],
])("the three evaluators run from their files: the rating %j gives %d", async (rating, value, points) => {
  const evaluators = ["a", "b", "c"].map((name) => `test_definitions/evaluators/${name}.json`);
  const answer = `${definition.expected}%`;
  const replies = { prompted: rating, hybrid: `It names 1 figure.\n**SCORE:** ${points}` };
  const { run: summary, results } = await run(answer, replies, { dataset: { file: "cases.json" }, evaluators });
  expect(summary.warnings).toEqual([]);
  expect(results[0].scores).toMatchObject({
    [pattern.id]: { value: 1 },
    [prompted.id]: {
      value,
    },
    [hybrid.id]: { value: points / 100 },
  });
  expect(results[0].scores[prompted.id].judge_calls.map(({ prompt }) => prompt.replace(/<\/?\w+-\w+>/g, ""))).toEqual([
    prompted.eval_prompt.replace("{expected}", definition.expected).replace("{response}", answer),
  ]);
});
