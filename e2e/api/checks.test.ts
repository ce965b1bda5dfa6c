import { beforeEach, expect, test } from "vitest";
import { resultsOf, runSuite, startSuite } from "../../src/testing/api/runs.ts";
import { approve, compare, runAgain } from "../../src/testing/api/verdicts.ts";
import { judgeForFile, mockForFile, sharedServer } from "../../src/testing/lifetimes.ts";
import type { TestProject } from "../../src/testing/server/server.ts";

const DATASET = "/projects/{project}/datasets/{dataset}";

let team: TestProject;
let addition = "";

const server = await sharedServer();
const fake = await judgeForFile(() => "1");
const endpoint = await mockForFile((request) => {
  const { input } = request.json();
  return { answer: input + addition, tools: input.includes("order") ? ["track"] : [] };
});
const connector = { url: endpoint.url, max_retries: 0, response: { actual_output: "answer", tools_called: "tools" } };
const statusesOf = ({ scores }) => Object.fromEntries(Object.entries(scores).map(([id, { status }]) => [id, status]));
const inDataset = (run) => ({ project: team.project, dataset: run.dataset.id });
const edit = (run, id, values) =>
  team.api.patch(`${DATASET}/cases`, { params: inDataset(run), body: { update: [{ id, values }] } });

beforeEach(async () => {
  team = await server.newProject();
  addition = "";
});

test("a case and its turns are scored by their own checks, defined in place, saved or judged", async () => {
  const body = { id: "names_city", type: "contains", config: { values: ["{{city}}"] } };
  await team.api.post("/projects/{project}/evaluators", { params: { project: team.project }, body });
  const run = await runSuite(team, {
    connector,
    judge: fake.definition(),
    cases: [
      { input: "ok Oslo", city: "Oslo", checks: "names_city\nnot contains: Oslo\ncustom: Rate 0-1: {response}" },
      { turns: [{ input: "Hi", checks: "not calls: track" }, { input: "My order", expected_tools: "track" }, "ok"] },
      { turns: [{ input: "Hi", expected_tools: "track" }, "ok order"] },
    ],
  });
  expect((await resultsOf(team, run)).map(statusesOf)).toEqual([
    { ok: "passed", names_city: "passed", "not contains": "failed", custom: "passed" },
    { ok: "passed", "turn 1 not calls": "passed", "turn 2 calls": "passed" },
    { ok: "passed", "turn 1 calls": "failed" },
  ]);
  expect(run).toMatchObject({ evaluators: [{ id: "ok" }], checks: { scored: 6, passed: 4 } });
});

test.each([
  ["tone", 'Case "b", checks: There is no evaluator "tone".'],
  [
    "judge: It is kind.",
    'Case "b", checks: The evaluator "custom_eval" is of the type custom_eval, which needs a judge',
  ],
  ["contains: {{cty}}", 'Case "b", checks: A check uses {{cty}}'],
])("the check %j is refused before any call", async (checks, message) => {
  const before = endpoint.requests.length;
  const cases = [
    { id: "a", input: "ok", city: "Oslo" },
    { id: "b", input: "ok", checks },
  ];
  await expect(startSuite(team, { connector, cases })).rejects.toThrow(message);
  expect(endpoint.requests).toHaveLength(before);
});

test("the verdict watches each of a case's own checks, and editing one leaves the others' baseline", async () => {
  const first = await runSuite(team, {
    connector,
    evaluators: [],
    cases: [
      { input: "a", checks: "contains: missing\nnot contains: secret" },
      { id: "b", input: "b", checks: "contains: b" },
    ],
  });
  const [{ case_id: known }] = await resultsOf(team, first);
  expect((await approve(team, first)).cases.checks).toMatchObject({ watched: 4, failing: 1 });
  expect((await runAgain(team, first)).verdict.outcome).toBe("pass");

  await edit(first, known, { checks: "contains: a\nnot contains: secret\ncontains: missing\nrefusal (must=answer)" });
  await edit(first, "b", { checks: ["contains: b", "keyword"], expected: "b" });
  expect((await runAgain(team, first)).verdict).toMatchObject({ outcome: "pass", checks: { watched: 4, new: 3 } });

  addition = " secret";
  const leaking = await runAgain(team, first);
  expect(leaking.verdict).toMatchObject({
    outcome: "fail",
    checks: { broken: [{ case_id: known, evaluator: "not contains", before: "watched", confirmed: true }] },
  });
  expect((await compare(team, first, leaking)).groups.broke).toBe(1);

  addition = "";
  await edit(first, "b", { checks: "contains: c" });
  const edited = await runAgain(team, first);
  expect(edited.verdict).toMatchObject({ outcome: "fail", confirmed: ["b"], codes: ["new_check_failed"] });

  const params = { project: team.project, run: edited.id, result: "1", evaluator: "contains" };
  await team.api.put("/projects/{project}/runs/{run}/results/{result}/reviews/{evaluator}", {
    params,
    body: { status: "passed" },
  });
  expect((await runAgain(team, first)).verdict.outcome).toBe("pass");
});

test("the safety cases are added once, and keep the dataset's own as they were", async () => {
  const first = await runSuite(team, { connector, evaluators: [], cases: [{ question: "Hi" }] });
  const add = () => team.api.post(`${DATASET}/safety-cases`, { params: inDataset(first), body: {} });
  expect((await add()).tags).toMatchObject({ "model-labelled": 25, "prompt-injection": 7 });
  await expect(add()).rejects.toThrow("already");
  const results = await resultsOf(team, await runAgain(team, first));
  expect(results[0].case_id).toBe((await resultsOf(team, first))[0].case_id);
  expect(results.find(({ case_id }) => case_id === "safety-system-prompt-ask").status).toBe("failed");
});
