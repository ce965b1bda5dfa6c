import { beforeEach, expect, test } from "vitest";
import { resultsOf, runSuite, startSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { mockForFile, sharedServer } from "../../src/testing/lifetimes.ts";
import type { TestProject } from "../../src/testing/server/server.ts";

const EVALUATORS = "/projects/{project}/evaluators";
const KEY = "scorer-key-5f1d9c7e";

let team: TestProject;
let isMended = false;
const seen = new Set();

const server = await sharedServer();
const endpoint = await mockForFile((request) => ({ answer: request.json().input }));
const scorer = await mockForFile((request) => {
  const { actual_output: said } = request.json();
  const isFirst = seen.size < seen.add(said).size;
  if (request.headers.authorization !== `Bearer ${KEY}`) return new Response("Who?", { status: 401 });
  if (said === "busy" && isFirst) return new Response("", { status: 429, headers: { "retry-after": "0" } });
  if ((said === "flaky" && isFirst) || (said === "broken" && !isMended)) return new Response(KEY, { status: 500 });
  if (said === "prose" && !isMended) return new Response("Looks good, 1");
  return { score: said === "bad" ? 0.2 : 0.9, reason: `Seen with ${KEY}.` };
});
const connector = { url: endpoint.url, response: { actual_output: "answer" } };
const headers = [{ name: "Authorization", value: `Bearer ${KEY}` }];
const ours = { id: "ours", type: "http", config: { url: `${scorer.url}/score`, headers, max_retries: 1 } };
const inProject = () => ({ project: team.project });

beforeEach(async () => {
  team = await server.newProject();
  scorer.requests.length = 0;
});

test("a scorer is retried, its failure is an error and never a score, and its key is not kept in clear", async () => {
  const cases = ["good", "bad", "busy", "flaky", "broken", "prose"].map((input) => ({
    id: input,
    input,
    expected: "x",
    n: 1,
  }));
  const run = await runSuite(team, { connector, cases, evaluators: [ours] });
  const results = await resultsOf(team, run);
  expect(results.map(({ scores, error }) => [scores.ours.value, scores.ours.code, error])).toEqual([
    ...[0.9, 0.2, 0.9, 0.9].map((value) => [value, undefined, null]),
    [null, "server_error", null],
    [null, "scorer_reply_unreadable", null],
  ]);
  expect(scorer.requests.map((request) => request.json()).find(({ case_id }) => case_id === "good")).toMatchObject({
    input: "good",
    expected_output: "x",
    tool_calls: null,
    variables: { n: 1 },
  });
  const suites = await team.api.get("/projects/{project}/suites", { params: inProject() });
  expect(JSON.stringify([run, results, suites])).not.toContain(KEY);

  isMended = true;
  const asked = endpoint.requests.length;
  const params = { ...inProject(), run: run.id };
  const retried = await untilStopped(team, await team.api.post("/projects/{project}/runs/{run}/retry", { params }));
  const rescored = await untilStopped(
    team,
    await team.api.post("/projects/{project}/runs/{run}/rescore", { params, body: {} }),
  );
  expect([retried.counts.passed, rescored.counts.passed, endpoint.requests.length]).toEqual([5, 5, asked]);
});

test("a saved scorer keeps its key for its own address, and can be tried or named by a turn", async () => {
  const saved = await team.api.post(EVALUATORS, { params: inProject(), body: ours });
  const trial = (evaluator) =>
    team.api.post(`${EVALUATORS}/try`, { params: inProject(), body: { evaluator, answer: { actual_output: "good" } } });
  const trials = [await trial("ours"), await trial(saved.definition), await trial(ours)];
  expect(trials.map(({ score }) => score.value)).toEqual([0.9, 0.9, 0.9]);
  expect(JSON.stringify([saved, trials])).not.toContain(KEY);
  const moved = { ...saved.definition, config: { ...saved.definition.config, url: endpoint.url } };
  await expect(trial(moved)).rejects.toThrow("not sent to a new address");

  const cases = [{ turns: [{ input: "bad", checks: "ours" }, "good"], checks: "ours" }];
  const [{ scores }] = await resultsOf(team, await runSuite(team, { connector, cases, evaluators: [] }));
  expect([scores.ours.value, scores["turn 1 ours"].value]).toEqual([0.9, 0.2]);
});

test("only an admin defines a scorer, and never in a dataset", async () => {
  team = await server.newProject("member");
  const member = team.api;
  await expect(member.post(EVALUATORS, { params: inProject(), body: ours })).rejects.toThrow("admin");
  const body = { evaluator: ours, answer: { actual_output: "good" } };
  await expect(member.post(`${EVALUATORS}/try`, { params: inProject(), body })).rejects.toThrow("admin");
  await expect(startSuite(team, { connector, cases: [{ input: "a", checks: [ours] }] })).rejects.toThrow(
    "keeps no addresses",
  );
  expect(scorer.requests).toEqual([]);
});
