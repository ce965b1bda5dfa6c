import { beforeEach, expect, test } from "vitest";
import { resultsOf, runSuite, saveSuite, startSuite } from "../../src/testing/api/runs.ts";
import { judgeForFile, mockForFile, sharedServer } from "../../src/testing/lifetimes.ts";
import { both, DAYS, each } from "../../src/testing/samples/judged-samples.ts";
import type { TestProject } from "../../src/testing/server/server.ts";

const EVALUATORS = "/projects/{project}/evaluators";
const RATING = { id: "rating", type: "custom", eval_prompt: "Rate 0-1: {response}" };
const CLEAR = { id: "clear", type: "g_eval", config: { criteria: "The answer is clear." } };

let team: TestProject;

const inProject = () => ({ params: { project: team.project } });
const isDraft = ({ schema }) => "steps" in schema.properties;

const server = await sharedServer();
const fake = await judgeForFile(() => "1");
const endpoint = await mockForFile((request, response) => {
  const { input } = request.json();
  return input === "hang" ? response : { answer: input, sources: [input], tools: ["search"], sure: 0.9 };
});
const connector = { url: endpoint.url, max_retries: 0, response: { actual_output: "answer" } };
const base = { connector, judge: { ...fake.definition(), cache: false, max_retries: 0 } };
beforeEach(async () => {
  team = await server.newProject();
});

test("1, 1, 0, a timeout and a judge error are 0.67 with 3 of 5 scored, and the gate does not pass", async () => {
  fake.respond = ({ prompt }) =>
    prompt.includes(">broken<") ? { status: 500, body: {} } : prompt.includes(">bad<") ? "0" : "1";
  const run = await runSuite(team, {
    ...base,
    connector: { ...base.connector, timeout_seconds: 3 },
    cases: ["good", "fine", "bad", "hang", "broken"].map((input) => ({ input })),
    evaluators: [RATING],
    gate: { min_pass_rate: 0.5 },
  });
  expect(run.counts).toEqual({ total: 5, passed: 2, failed: 1, errored: 2, unscored: 0 });
  expect(run.evaluators).toMatchObject([{ scored: 3, mean: expect.closeTo(0.667, 3) }]);
  expect(run.verdict.outcome).not.toBe("pass");
});

test("a run that needs a judge and has none, or names an unknown evaluator, is refused before any call", async () => {
  const { connector } = base;
  await expect(startSuite(team, { connector, cases: 1, evaluators: [RATING] })).rejects.toThrow("needs a judge");
  const pass2 = { id: "same", type: "exact_match", uses_pass2: true };
  await expect(startSuite(team, { connector, cases: 1, evaluators: [pass2] })).rejects.toThrow("uses_pass2");
  await expect(startSuite(team, { connector, cases: [{ input: "a", evaluator_id: "typo" }] })).rejects.toThrow(
    '"typo"',
  );
  expect(endpoint.requests).toEqual([]);
});

test("a case that names an evaluator is scored by it, wherever it is defined, and by those that no case names", async () => {
  const has = (id) => ({ id, type: "contains", config: { values: ["a"] } });
  await team.api.post(EVALUATORS, { ...inProject(), body: has("saved") });
  const run = await runSuite(team, {
    connector: base.connector,
    evaluators: [has("first"), has("constructor")],
    case_evaluators: [has("folder"), RATING],
    cases: [undefined, "constructor", "folder", "saved"].map((evaluator_id, n) => ({ input: `a${n}`, evaluator_id })),
  });
  const scoredBy = (await resultsOf(team, run)).map(({ scores }) => Object.keys(scores).join());
  expect(scoredBy).toEqual(["first,constructor", "first,constructor", "first,folder", "first,saved"]);
  expect(run.counts.passed).toBe(4);
});

test("an expected list is a choice of answers, or one for each turn, whatever their formatting", async () => {
  const expected = ["Oslo", "Christiania"];
  const run = await runSuite(team, {
    connector: base.connector,
    evaluators: ["exact_match"],
    cases: [
      { input: "**Ｏｓｌｏ**", expected },
      { input: "Bergen", expected },
      { turns: ["Oslo", "Christiania"], expected },
      { turns: ["Christiania", "Christiania"], expected },
    ],
  });
  expect((await resultsOf(team, run)).map(({ status }) => status)).toEqual(["passed", "failed", "passed", "failed"]);
});

test("the final answer is extracted once for a result, whatever the number of evaluators, and is kept", async () => {
  fake.respond = () => '{"reason":"It ends on it.","final_answer":"42"}';
  const evaluators = [
    { id: "same", type: "exact_match", uses_pass2: true },
    { id: "number", type: "regex", extraction_regex: "\\d+", uses_pass2: true },
    { id: "raw", type: "regex", extraction_regex: "\\d+" },
  ];
  const run = await runSuite(team, {
    ...base,
    evaluators,
    cases: [{ input: "Not 41 but 42.", expected: { answer: 42 } }],
  });
  expect(await resultsOf(team, run)).toMatchObject([
    { extracted: { text: "42" }, scores: { same: { value: 1 }, number: { value: 1 }, raw: { value: 0 } } },
  ]);
  expect(fake.requests).toHaveLength(1);
});

test("a run asks one question for recall and precision, and keeps the expected output from faithfulness", async () => {
  fake.respond = ({ schema }) => (schema.properties.verdicts ? each(DAYS) : both([DAYS], ["irrelevant", "relevant"]));
  const retrieval_context = ["We sell boats.", "Returns are accepted for 30 days."];
  const run = await runSuite(team, {
    ...base,
    evaluators: ["contextual_recall", "faithfulness", "contextual_precision"],
    cases: [{ input: "Thirty days.", expected: "A month.", retrieval_context }],
  });
  expect(run.evaluators.map(({ mean }) => mean)).toEqual([1, 1, 0.5]);
  expect(fake.requests.map(({ prompt }) => prompt.includes("A month."))).toEqual([true, false]);
});

test("a forecast names what has nothing to score, counts the judge's calls and makes none", async () => {
  const { id } = await saveSuite(team, { ...base, cases: 3, repeats: 2, evaluators: ["faithfulness", CLEAR] });
  const forecast = await team.api.post("/projects/{project}/run-forecasts", { ...inProject(), body: { suite: id } });
  expect(forecast).toMatchObject({
    judge_calls: 6,
    evaluators: [{ cases: 0, missing: ["retrieval_context"] }, { cases: 3 }],
  });
  expect(forecast.warnings.join()).toContain("faithfulness has nothing to score");
  expect(fake.requests).toEqual([]);
});

test("g_eval drafts its steps once for all runs, and rates by the criteria alone while it cannot", async () => {
  await team.api.post(EVALUATORS, { ...inProject(), body: CLEAR });
  const run = () => runSuite(team, { ...base, cases: 2, evaluators: ["clear"] });
  const rating = '{"reason":"Clear.","score":8}';
  fake.respond = (request) => (isDraft(request) ? { status: 500, body: {} } : rating);
  const plain = await run();
  expect(plain.warnings.join()).toContain("by the criteria alone");

  fake.requests.length = 0;
  fake.respond = (request) => (isDraft(request) ? '{"steps":["Look for jargon."]}' : rating);
  const [first, second] = [await run(), await run()];
  expect(fake.requests.map(isDraft)).toEqual([true, false, false, false, false]);
  expect(fake.requests[4].prompt).toContain("1. Look for jargon.");
  expect(second.evaluators).toMatchObject([{ mean: 0.8, fingerprint: first.evaluators[0].fingerprint }]);
  expect(plain.evaluators[0].fingerprint).not.toBe(first.evaluators[0].fingerprint);
  expect((await team.api.get(EVALUATORS, inProject())).items[0].drafted_steps).toEqual(["Look for jargon."]);
});

test("metrics read the connector's paths, the dataset's columns and the whole conversation", async () => {
  fake.respond = ({ prompt }) => {
    const count = Number(/Give exactly (\d+)/.exec(prompt)[1]);
    return JSON.stringify({
      verdicts: Array.from({ length: count }, (_, n) => ({
        number: n + 1,
        reason: "So.",
        verdict: n ? "barely" : "fully",
      })),
    });
  };
  const response = {
    actual_output: "answer",
    retrieval_context: "sources",
    tools_called: "tools",
    custom: { sure: "sure" },
  };
  const fits = { id: "fits", type: "custom_eval", config: { criteria: ["{{sure}} suits {{customer_tier}}."] } };
  const shaped = { id: "shaped", type: "json_schema", config: { schema: { pattern: "^n" } } };
  const run = await runSuite(team, {
    ...base,
    connector: { ...base.connector, response },
    evaluators: ["contextual_relevancy", "knowledge_retention", "tool_correctness", fits, shaped],
    cases: [{ turns: ["I am Bo.", '"now"'], expected_tools: ["search", "refund"], "Customer Tier": "gold" }],
  });
  const [{ scores }] = await resultsOf(team, run);
  expect(Object.fromEntries(Object.entries(scores).map(([id, { value }]) => [id, value]))).toEqual({
    contextual_relevancy: 1,
    knowledge_retention: 0.65,
    tool_correctness: 0.5,
    fits: 1,
    shaped: 1,
  });
  expect(scores.fits.judge_calls[0].prompt).toMatch(/>0\.9<.* suits .*>gold</);
});

test("sources are ranked, and a run's labels and fields lead to their results", async () => {
  const order = (n) => JSON.stringify(Object.fromEntries(Array.from({ length: 60 }, (_, key) => [`field ${key}`, n])));
  const run = await runSuite(team, {
    connector: { ...connector, response: { actual_output: "answer", source_ids: "sources" } },
    evaluators: ["retrieval", "classification", "json_match"],
    cases: [
      { input: "a", expected_sources: "a", evaluator_id: "retrieval" },
      { input: "a", expected_sources: { b: 2 }, evaluator_id: "retrieval" },
      ...["spam", "Ham", "Ham", ""].map((input) => ({ input, expected: "spam", evaluator_id: "classification" })),
      ...[1, 2].map((n) => ({ input: order(n), expected: order(1), evaluator_id: "json_match" })),
    ],
  });
  const params = { project: team.project, run: run.id };
  const { items } = await team.api.get("/projects/{project}/runs/{run}/breakdowns", { params });
  expect(items).toMatchObject([{ accuracy: 0.25 }, { fields: Array(60).fill({ accuracy: 0.5 }) }]);
  const ids = async (query) =>
    (await team.api.get("/projects/{project}/runs/{run}/rows", { params, query })).items.map(({ id }) => id);
  expect(await ids({ evaluator: "retrieval", score_status: "failed" })).toEqual([1]);
  expect(await ids({ evaluator: "classification", expected_label: "spam", predicted_label: "ham" })).toEqual([3, 4]);
  expect(await ids({ evaluator: "classification", predicted_label: "" })).toEqual([5]);
  expect(await ids({ evaluator: "json_match", wrong_field: "field 59" })).toEqual([7]);
  expect((await resultsOf(team, run))[7].scores.json_match.details.differences).toHaveLength(20);
  const report = await team.api.get("/projects/{project}/runs/{run}/report", { params, query: { format: "md" } });
  expect(await report.text()).toContain("| spam | 1 | 2 | 1 | 1.00 | 0.25 | 0.40 |");
});
