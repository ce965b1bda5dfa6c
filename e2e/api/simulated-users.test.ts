import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CONNECTOR_KINDS } from "../../src/core/contracts/constants.ts";
import { resultsOf, runSuite, saveSuite, startSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { SYSTEMS } from "../../src/testing/kinds/index.ts";
import { judgeForFile, serverForFile } from "../../src/testing/lifetimes.ts";
import { playUser } from "../../src/testing/mocks/simulated-user.ts";
import { each } from "../../src/testing/samples/judged-samples.ts";

const server = await serverForFile();
const tenant = await server.newProject();
const judge = await judgeForFile((request) => playUser(request));

/** The system answers with all that it heard in the conversation, so half of one shows. */
async function setUp(cases, kind = "http") {
  const heard = [];
  const system = await SYSTEMS[kind](async (turn) => {
    heard.push(turn);
    const said = heard.filter(({ conversation }) => conversation === turn.conversation).map(({ input }) => input);
    return { answer: `ok after ${said.join(" ")}` };
  });
  onTestFinished(system.close);
  const suite = {
    cases,
    connector: { response: {}, ...system.connector },
    judge: { ...judge.definition(), cache: false, max_retries: 0 },
  };
  return { suite, inputs: () => heard.map(({ input }) => input) };
}

const outputsOf = async (run) => (await resultsOf(tenant, run)).map(({ actual_output }) => actual_output);

describe.each(CONNECTOR_KINDS)("over a connector of kind %s", (kind) => {
  test("each user talks until its goal is met, in a conversation of its own", async () => {
    const goals = ["a", "b", "c", "d", "e", "f", "g"];
    const { suite } = await setUp(
      goals.map((goal) => ({ goal })),
      kind,
    );
    const run = await runSuite(tenant, { ...suite, concurrency: 6 });
    expect(await outputsOf(run)).toEqual(goals.map((goal) => `ok after ${goal}.1 ${goal}.2 ${goal}.3`));
    expect([run.counts.passed, judge.requests.length]).toEqual([7, 28]);
  });

  test("the simulator's failure is the judge's error, and a retry gives a whole conversation", async () => {
    judge.respond = (request) => (request.prompt.includes("a.2") ? "No idea." : playUser(request));
    const run = await runSuite(tenant, (await setUp([{ goal: "a" }], kind)).suite);
    expect([run.errors, run.verdict.outcome]).toEqual([{ endpoint: 0, scoring: 1 }, "invalid"]);
    expect(await resultsOf(tenant, run)).toMatchObject([{ error: null, scores: { ok: { code: "simulator_failed" } } }]);

    judge.respond = (request) => playUser(request);
    await tenant.api.post("/projects/{project}/runs/{run}/retry", { params: { ...tenant, run: run.id } });
    expect((await untilStopped(tenant, run)).counts.passed).toBe(1);
    expect(await outputsOf(run)).toEqual(["ok after a.1 a.2 a.3"]);
  });
});

test("scored anew, the simulator's failure is still not the endpoint's", async () => {
  judge.respond = (request) => (request.prompt.includes("a.2") ? "No idea." : playUser(request));
  const { id } = await runSuite(tenant, (await setUp([{ goal: "a" }], "http")).suite);
  const order = { params: { ...tenant, run: id }, body: {} };
  const run = await untilStopped(tenant, await tenant.api.post("/projects/{project}/runs/{run}/rescore", order));
  expect(run.errors).toEqual({ endpoint: 0, scoring: 1 });
  expect(await resultsOf(tenant, run)).toMatchObject([{ error: null, scores: { ok: { code: "simulator_failed" } } }]);

  judge.respond = (request) => playUser(request);
  await tenant.api.post("/projects/{project}/runs/{run}/retry", { params: { ...tenant, run: run.id } });
  await untilStopped(tenant, run);
  expect(await outputsOf(run)).toEqual(["ok after a.1 a.2 a.3"]);
});

test("a run keeps within its forecast, mixes kinds of case, and scores the goal", async () => {
  judge.respond = (request) => (request.schema.properties.verdicts ? each("fully") : playUser(request));
  const cases = [
    { goal: "a", persona: "Terse", input: "Hello", max_turns: 2, expected_output: "A secret outcome" },
    { goal: "b", input: "Plain" },
  ];
  const { suite, inputs } = await setUp(cases);
  const { id } = await saveSuite(tenant, { ...suite, evaluators: ["task_success"], concurrency: 1 });
  const forecast = await tenant.api.post("/projects/{project}/run-forecasts", { params: tenant, body: { suite: id } });
  const run = await untilStopped(
    tenant,
    await tenant.api.post("/projects/{project}/runs", { params: tenant, body: { suite: id } }),
  );
  expect([inputs().sort(), forecast.endpoint_calls]).toEqual([["Hello", "Plain", "a.2"], 3]);
  expect(judge.requests.length).toBeLessThanOrEqual(forecast.judge_calls);
  const [first, second, scoring] = judge.requests.map(({ prompt }) => prompt);
  expect(first).toContain("Who you are: Terse");
  expect(first + second).not.toContain("secret outcome");
  expect(scoring).toContain("The goals:\n1. a");
  expect((await resultsOf(tenant, run))[0]).toMatchObject({
    input: "a",
    status: "passed",
    simulation: { ending: "max_turns" },
  });
});

test.each([
  [{ goal: "a" }, { judge: undefined }, "a judge must play"],
  [{ id: "x", goal: "a", max_turns: "many" }, {}, 'In case "x", max_turns'],
])("%j with %j is refused before any call", async (row, changes, message) => {
  await expect(startSuite(tenant, { ...(await setUp([row])).suite, ...changes })).rejects.toThrow(message);
});

test.each([
  ["http", ["a.1", "a.2", "a.3"]],
  ["websocket", ["a.1", "a.2", "a.1", "a.2", "a.3"]],
])("after a crash over %s, the system has heard %j", async (kind, expected) => {
  judge.respond = (request) => (judge.requests.length === 3 ? new Promise(() => {}) : playUser(request));
  const { suite, inputs } = await setUp([{ goal: "a" }], kind);
  const run = await startSuite(tenant, suite);
  await vi.waitUntil(() => judge.requests.length === 3, 10_000);
  await server.restart();
  await untilStopped(tenant, run);
  expect([inputs(), await outputsOf(run)]).toEqual([expected, ["ok after a.1 a.2 a.3"]]);
});
