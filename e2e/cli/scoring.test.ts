import { expect, onTestFinished, test } from "vitest";
import { endpoint, suiteFiles, workspace, workspaceOnServer } from "../../src/testing/cli/cli.ts";
import { startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";

const RATING = { id: "rating", type: "custom", eval_prompt: "Rate 0-10: {response}" };

async function judgeThat(script) {
  const judge = await startFakeJudge(script);
  onTestFinished(judge.close);
  return { ...judge, settings: { ...judge.definition(), max_retries: 0 } };
}

test("retry asks the judge again for what errored, rescore scores anew, and neither asks the endpoint", async () => {
  let isDown = true;
  const judge = await judgeThat(({ prompt }) => (isDown && prompt.includes("2</") ? { status: 500, body: {} } : "9"));
  const bot = await endpoint((request) => ({ answer: request.json().input }));
  const folder = await workspaceOnServer(suiteFiles(bot.url, 3, { judge: judge.settings, evaluators: [RATING] }));
  expect((await folder.run("run suite.yaml --output first.json")).code).toBe(3);
  const { run, results } = folder.json("first.json");
  expect(results.map(({ scores }) => scores.rating.value)).toEqual([0.9, null, 0.9]);

  isDown = false;
  expect((await folder.run(`retry ${run.id} --output retried.json`)).code).toBe(0);
  expect(folder.json("retried.json").run.evaluators).toMatchObject([{ scored: 3, errored: 0 }]);
  expect(judge.requests).toHaveLength(4);

  const odd = { id: "odd", type: "regex", extraction_regex: "question [13]" };
  folder.write(suiteFiles(bot.url, 3, { evaluators: [odd] }));
  expect((await folder.run(`rescore ${run.id} suite.yaml --output rescored.json`)).code).toBe(1);
  expect(folder.json("rescored.json").results.map(({ scores }) => scores.odd.value)).toEqual([1, 0, 1]);
  expect(bot.requests).toHaveLength(3);
});

test("calibrate sets scores against labels, and leaves a judge's fault out", async () => {
  const judge = await judgeThat(({ prompt }) => />(.*)</.exec(prompt)[1]);
  const rows = ["9,pass", "8,Yes", "5,TRUE", "2,fail", "1,0", "7,no", "unsure,pass", "3,"];
  const folder = workspace({
    "labelled.csv": ["input,Actual Output,Label", ...rows.map((row, index) => `q${index},${row}`)].join("\n"),
    "suite.yaml": { name: "labels", dataset: { file: "labelled.csv" }, judge: judge.settings, evaluators: [RATING] },
  });
  const { code, stdout, stderr } = await folder.run("calibrate suite.yaml --output agreement.json");
  expect([code, stderr]).toEqual([3, expect.stringContaining("1 case with no label")]);
  expect(stdout).toContain("over 6 labelled cases");
  // Observed agreement is 4/6 and chance agreement 1/2.
  expect(folder.json("agreement.json").evaluators).toMatchObject([
    {
      confusion: { both_pass: 2, only_reviewer: 1, only_evaluator: 1, both_fail: 2 },
      kappa: expect.closeTo(1 / 3, 9),
      errored: 1,
      disagreements: [{ value: 0.5 }, { value: 0.7 }],
    },
  ]);
});

test("(a+)+$ on a long answer does not hold up a run", async () => {
  const bot = await endpoint(() => ({ answer: `${"a".repeat(500_000)}!` }));
  const evaluators = [{ id: "slow", type: "regex", extraction_regex: "(a+)+$" }];
  const folder = await workspaceOnServer(suiteFiles(bot.url, 1, { evaluators }));
  await folder.run("run suite.yaml --output report.json");
  expect(folder.json("report.json").results[0].scores.slow).toMatchObject({ status: "failed", value: 0 });
});

test("a folder of test definitions sends only its enabled tests, and scores them as they say", async () => {
  const judge = await judgeThat(() => JSON.stringify({ reason: "It ends on this.", final_answer: "0.33" }));
  const bot = await endpoint(() => ({ answer: "A third, so about 0.33.", tools: [{ name: "divide" }] }));
  const connector = { url: bot.url, response: { actual_output: "answer", tools_called: "tools" } };
  const third = (id, expected, more = {}) => ({ id, prompt: `1/3? (${id})`, expected, ...more });
  const folder = await workspaceOnServer({
    "suite.yaml": { name: "sums", connector, judge: judge.settings, dataset: { file: "tests" } },
    "tests/sums/domain.json": { id: "sums", name: "Sums", evaluator_id: "two_pass" },
    "tests/sums/level_1/level.json": { level: 1 },
    "tests/sums/level_1/all.json": [
      third("near", { answer: 0.333, tolerance: 0.01 }),
      third("far", { answer: 0.333, tolerance: 0.001 }),
      third("words", { keywords: ["third"], forbidden: ["half"] }, { evaluator_id: "keyword" }),
      third("tool", { tool: "multiply" }, { evaluator_id: "tool_call" }),
      third("off", "1", { enabled: false, evaluator_id: "sql" }),
    ],
    "tests/tools/divide.json": { id: "divide", function: { name: "divide" } },
    "tests/evaluators/sql.json": { id: "sql", type: "predefined" },
  });
  const { code, stderr } = await folder.run("run suite.yaml --output r.json");
  expect(code, stderr).toBe(1);
  expect(stderr).toContain("Left out 1 disabled test");
  const statuses = Object.fromEntries(folder.json("r.json").results.map(({ case_id, status }) => [case_id, status]));
  expect(statuses).toEqual({ near: "passed", far: "failed", words: "passed", tool: "failed" });
  expect(bot.requests).toHaveLength(4);
});
