import { beforeEach, expect, test, vi } from "vitest";
import { eachItem } from "../../src/client/pages.ts";
import { resultsOf, runSuite, saveSuite, startSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { mockForFile, mockForTest, sharedServer } from "../../src/testing/lifetimes.ts";
import type { TestProject } from "../../src/testing/server/server.ts";

let tenant: TestProject;

const RUNS = "/projects/{project}/runs";
const RUN = "/projects/{project}/runs/{run}";
const inProject = () => ({ params: { project: tenant.project } });
const at = (run: { id: string }, more = {}) => ({ params: { project: tenant.project, run: run.id, ...more } });
const inputsSent = () => endpoint.requests.map((request) => request.json().input);

const server = await sharedServer();
const endpoint = await mockForFile((request) => ({ answer: /[05]$/.test(request.json().input) ? "wrong" : "ok" }));
const connector = { url: endpoint.url, response: { actual_output: "answer" } };
beforeEach(async () => {
  tenant = await server.newProject();
});

test("a run over several chunks asks each case once and keeps dataset order", async () => {
  const run = await runSuite(tenant, { cases: 2_300, concurrency: 50, connector });

  expect(run).toMatchObject({ number: 1, status: "completed", counts: { total: 2_300, passed: 1_840, failed: 460 } });
  expect(run.evaluators).toMatchObject([{ id: "ok", scored: 2_300, passed: 1_840, mean: 0.8 }]);
  expect(new Set(inputsSent()).size).toBe(endpoint.requests.length);
  expect((await resultsOf(tenant, run)).map((result) => result.case_id)).toEqual(
    Array.from({ length: 2_300 }, (_, n) => `q${n}`),
  );
  expect((await tenant.api.get(RUNS, inProject())).items).toEqual([run]);
});

test("simultaneous starts with one idempotency key make one run", async () => {
  const suite = await saveSuite(tenant, { cases: 2, connector });
  const start = (id: string) =>
    tenant.api.post(RUNS, { ...inProject(), body: { suite: id }, headers: { "Idempotency-Key": "k" } });

  const runs = await Promise.all([1, 2, 3, 4, 5].map(() => start(suite.id)));
  await untilStopped(tenant, runs[0]);

  expect(new Set(runs.map((run) => run.id)).size).toBe(1);
  expect(endpoint.requests).toHaveLength(2);
  const other = await saveSuite(tenant, { cases: 2, connector });
  await expect(start(other.id)).rejects.toMatchObject({ problem: { status: 409, code: "idempotency_key_reused" } });
});

test("a deleted run's number is not given again", async () => {
  const first = await runSuite(tenant, { cases: 1, connector });
  await tenant.api.delete(RUN, at(first));

  expect([first.number, (await runSuite(tenant, { cases: 1, connector })).number]).toEqual([1, 2]);
});

test("a selection takes cases by id, tag and limit, and names what it cannot find", async () => {
  const cases = ["a", "b", "c", "d"].map((id, n) => ({ id, input: id, tags: [n % 2 ? "odd" : "even"] }));
  const { id: suite } = await saveSuite(tenant, { cases, connector });
  const start = (selection: object) => tenant.api.post(RUNS, { ...inProject(), body: { suite, ...selection } });
  const idsOf = async (selection: object) =>
    (await resultsOf(tenant, await untilStopped(tenant, await start(selection)))).map((result) => result.case_id);

  expect(await idsOf({ cases: ["d", "a"] })).toEqual(["a", "d"]);
  expect(await idsOf({ tags: ["odd"] })).toEqual(["b", "d"]);
  expect(await idsOf({ tags: ["even"], limit: 1 })).toEqual(["a"]);
  await expect(start({ cases: ["a", "z"] })).rejects.toThrow('no case with the id "z"');
  await expect(start({ tags: ["prime"] })).rejects.toThrow('"even", "odd"');
});

test("a variable with no column is refused before any call, with the columns that exist", async () => {
  const cases = [{ input: "hi", language: "de" }];
  const { id: suite } = await saveSuite(tenant, {
    cases,
    connector: { ...connector, body: '{"input":"{{input}}","r":"{{region}}"}' },
  });

  await expect(tenant.api.post(RUNS, { ...inProject(), body: { suite } })).rejects.toThrow(
    /\{\{region\}\}.*input, language/,
  );
  expect(endpoint.requests).toHaveLength(0);
  await untilStopped(
    tenant,
    await tenant.api.post(RUNS, { ...inProject(), body: { suite, variables: { region: "eu" } } }),
  );
  expect(endpoint.requests[0].json()).toEqual({ input: "hi", r: "eu" });
});

test("a forecast counts turns and repeats, and starts nothing", async () => {
  const cases = [{ turns: ["a", "b", "c"] }, { input: "d" }];
  const { id: suite } = await saveSuite(tenant, { cases, repeats: 2, connector });

  const forecast = await tenant.api.post("/projects/{project}/run-forecasts", { ...inProject(), body: { suite } });

  expect(forecast).toMatchObject({ cases: 2, results: 4, endpoint_calls: 8, judge_calls: 0 });
  expect((await tenant.api.get(RUNS, inProject())).items).toEqual([]);
});

test("cancelling keeps the results, and resuming asks only for the rest", async () => {
  endpoint.respond = (request) => (Number(request.json().input.slice(1)) < 10 ? { answer: "ok" } : undefined);
  const run = await startSuite(tenant, { cases: 20, concurrency: 2, connector });
  await vi.waitUntil(async () => (await tenant.api.get(RUN, at(run))).progress.done === 10, { timeout: 30_000 });

  expect(await tenant.api.post(`${RUN}/cancel`, at(run))).toMatchObject({
    status: "cancelled",
    counts: { passed: 10, errored: 0 },
  });
  endpoint.respond = () => ({ answer: "ok" });
  await tenant.api.post(`${RUN}/resume`, at(run));

  expect(await untilStopped(tenant, run)).toMatchObject({ status: "completed", counts: { passed: 20 } });
  expect(inputsSent().filter((input) => input.length === 2)).toHaveLength(10);
});

test("scoring anew makes a new run and no call, even after the dataset is deleted", async () => {
  endpoint.respond = (request) =>
    request.json().input === "q2" ? new Response("no", { status: 400 }) : { answer: "fine" };
  const run = await runSuite(tenant, { cases: 3, repeats: 2, connector });
  const evaluators = [{ id: "fine", type: "contains", config: { values: ["fine"] } }];
  const suite = await saveSuite(tenant, { cases: 1, connector, evaluators });
  await tenant.api.delete("/projects/{project}/datasets/{dataset}", at(run, { dataset: run.dataset.id }));

  const again = await untilStopped(
    tenant,
    await tenant.api.post(`${RUN}/rescore`, { ...at(run), body: { suite: suite.id } }),
  );

  expect(again).toMatchObject({ number: 2, rescored_from: run.id, counts: { total: 6, passed: 4, errored: 2 } });
  expect(endpoint.requests).toHaveLength(6);
  expect((await tenant.api.get(RUN, at(run))).counts).toMatchObject({ failed: 4, errored: 2 });
  expect((await tenant.api.get(`${RUN}/results/{result}`, at(again, { result: "0" }))).exchanges).toHaveLength(1);
});

test("a review changes the counts and the verdict, and can be withdrawn", async () => {
  const run = await runSuite(tenant, { cases: 3, connector });
  const score = at(run, { result: "0", evaluator: "ok" });
  const REVIEW = `${RUN}/results/{result}/reviews/{evaluator}`;

  const reviewed = await tenant.api.put(REVIEW, { ...score, body: { status: "passed", note: "It is fine." } });

  expect(reviewed.scores.ok).toMatchObject({
    status: "passed",
    review: { note: "It is fine.", machine: { status: "failed", value: 0 } },
  });
  expect(await tenant.api.get(RUN, at(run))).toMatchObject({ counts: { passed: 3 }, verdict: { outcome: "pass" } });
  await tenant.api.delete(REVIEW, score);
  expect(await tenant.api.get(RUN, at(run))).toMatchObject({ counts: { passed: 2 }, verdict: { outcome: "fail" } });
});

test("a search reads long inputs and answers to their ends, in any letter case", async () => {
  const echo = await mockForTest((request) => ({
    answer: `${"x".repeat(request.json().size)} ${request.json().word}`,
  }));
  const cases = [
    { id: "short", input: "a", size: 1, word: "École" },
    { id: "other", input: "b", size: 3_000, word: "Ecole" },
    { id: "long", input: "c", size: 3_000, word: "ÉCOLE" },
    { id: "stored apart", input: "d", size: 150_000, word: "ÉCOLE" },
    { id: "asked", input: `${"y".repeat(3_000)} ÉCOLE`, size: 1, word: "no" },
  ];
  const body = '{"size": "{{size}}", "word": "{{word}}", "input": "{{input}}"}';
  const run = await runSuite(tenant, { cases, connector: { ...connector, url: echo.url, body } });

  const rows = await tenant.api.get(`${RUN}/rows`, { ...at(run), query: { search: "école" } });
  expect(rows.items.map((row) => row.case_id)).toEqual(["short", "long", "stored apart", "asked"]);
  const paged = await Array.fromAsync(
    eachItem((cursor) =>
      tenant.api.get(`${RUN}/results`, { ...at(run), query: { search: "école", limit: 1, cursor } }),
    ),
  );
  expect(paged.map((result) => result.id)).toEqual(rows.items.map((row) => row.id));
});

test("rows are filtered, searched and sorted on the server", async () => {
  const run = await runSuite(tenant, { cases: 12, connector });
  const find = async (query: object) => {
    const { total, items } = await tenant.api.get(`${RUN}/rows`, { ...at(run), query });
    return [total, ...items.map((row) => row.case_id)];
  };

  expect(await find({ offset: 10 })).toEqual([12, "q10", "q11"]);
  expect(await find({ status: "failed", limit: 2 })).toEqual([3, "q0", "q5"]);
  expect(await find({ search: "Q1", order: "desc" })).toEqual([3, "q11", "q10", "q1"]);
  expect(await find({ search: "%' OR 1=1 --" })).toEqual([0]);
  expect(await find({ sort: "value", evaluator: "ok", limit: 4 })).toEqual([12, "q0", "q5", "q10", "q1"]);
});

test("an answer too large for a row is kept whole", async () => {
  const answer = `${"é".repeat(3_000_000)} ok`;
  endpoint.respond = () => ({ answer });

  const run = await runSuite(tenant, { cases: 2, connector });

  expect(run.counts.passed).toBe(2);
  expect((await resultsOf(tenant, run)).map((result) => result.actual_output === answer)).toEqual([true, true]);
});

test("a socket follows a run to its end", async () => {
  const { promise: connected, resolve } = Promise.withResolvers();
  endpoint.respond = () => connected.then(() => ({ answer: "ok" }));
  const run = await startSuite(tenant, { cases: 5, connector });
  const address = tenant.api.url(`${RUN}/live`, at(run)).replace("http", "ws");
  const socket = new WebSocket(address, { headers: { authorization: `Bearer ${tenant.apiKey}` } });
  const seen = [];
  socket.onmessage = ({ data }) => resolve(seen.push(JSON.parse(data).run));

  await vi.waitUntil(() => seen.at(-1)?.status === "completed", { timeout: 30_000 });
  socket.close();

  expect(seen[0].progress.done).toBe(0);
  expect(seen.at(-1).counts.passed).toBe(5);
});
