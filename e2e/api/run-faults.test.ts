import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { resultsOf, runSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { mockForTest, sharedServer } from "../../src/testing/lifetimes.ts";
import type { Mock } from "../../src/testing/mocks/mock-server.ts";

const server = await sharedServer();
const tenant = await server.newProject();

const connectorTo = (mock: Mock, more = {}) => ({ url: mock.url, response: { actual_output: "answer" }, ...more });
const timesAsked = (mock: Mock, input: string) =>
  mock.requests.filter((request) => request.json().input === input).length;
const at = (run: { id: string }) => ({ params: { project: tenant.project, run: run.id } });

function judged(judge: Mock, more = {}) {
  return {
    judge: { provider: "openai_compatible", base_url: judge.url, model: "m", ...more },
    evaluators: [{ id: "rated", type: "custom", eval_prompt: "Rate from 0 to 10: {response}" }],
  };
}

const rating = (content: string) => ({
  model: "m",
  choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content } }],
});

test("of six cases, only the 502 is retried and only the 400 is an error", async () => {
  const endpoint = await mockForTest((request) => {
    const { input } = request.json();
    if (input === "q1") return Response.json({ error: "ok, but bad" }, { status: 400 });
    if (input === "q4" && timesAsked(endpoint, "q4") === 1)
      return new Response("<h1>Bad gateway</h1>", { status: 502 });
    return { answer: "ok" };
  });

  const run = await runSuite(tenant, { cases: 6, connector: connectorTo(endpoint) });

  expect(run.counts).toEqual({ total: 6, passed: 5, failed: 0, errored: 1, unscored: 0 });
  expect(run.verdict).toMatchObject({ outcome: "invalid", exit_code: 3 });
  expect(endpoint.requests).toHaveLength(7);
  const results = await resultsOf(tenant, run);
  expect(results.map((result) => result.case_id)).toEqual(["q0", "q1", "q2", "q3", "q4", "q5"]);
  expect(results[1]).toMatchObject({ status: "errored", actual_output: null, scores: {} });
  expect(results[1].error.message).toContain("400");
});

test("an idempotency key is kept when no reply came, and is new after one did", async () => {
  const endpoint = await mockForTest((_request, response) => {
    if (endpoint.requests.length === 1) return response.destroy();
    return endpoint.requests.length === 2 ? new Response("busy", { status: 500 }) : { answer: "ok" };
  });

  const run = await runSuite(tenant, { cases: 1, connector: connectorTo(endpoint, { max_retries: 2 }) });

  const [first, second, third] = endpoint.requests.map((request) => request.headers["idempotency-key"]);
  expect(run.counts.passed).toBe(1);
  expect(second).toBe(first);
  expect(third).not.toBe(second);
});

test("a 429 is waited out and uses no retry", async () => {
  const times: number[] = [];
  const endpoint = await mockForTest(() =>
    times.push(Date.now()) <= 2
      ? new Response("slow down", { status: 429, headers: { "retry-after": "1" } })
      : { answer: "ok" },
  );

  const run = await runSuite(tenant, { cases: 1, connector: connectorTo(endpoint, { max_retries: 0 }) });

  expect(run.counts.passed).toBe(1);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
});

test("a wait of a day pauses the run at once, and resuming finishes it", async () => {
  let refusing = true;
  const endpoint = await mockForTest(() =>
    refusing ? new Response("later", { status: 429, headers: { "retry-after": "80000" } }) : { answer: "ok" },
  );

  const paused = await runSuite(tenant, { cases: 30, concurrency: 3, connector: connectorTo(endpoint) });

  expect(paused).toMatchObject({ status: "paused", pause_reason: { code: "wait_too_long" }, counts: { errored: 0 } });
  expect(endpoint.requests.length).toBeLessThanOrEqual(3);
  refusing = false;
  await tenant.api.post("/projects/{project}/runs/{run}/resume", at(paused));
  expect((await untilStopped(tenant, paused)).counts.passed).toBe(30);
});

test("a run that starts with one error after another pauses, and a new key rescues it", async () => {
  const endpoint = await mockForTest(({ headers }) =>
    headers.authorization === "Bearer the-right-key"
      ? { answer: "ok" }
      : new Response(`no: ${headers.authorization}`, { status: 401 }),
  );
  const withKey = (key: string) =>
    connectorTo(endpoint, { headers: [{ name: "Authorization", value: `Bearer ${key}`, secret: true }] });

  const paused = await runSuite(tenant, { cases: 200, connector: withKey("the-wrong-key") });

  expect(paused).toMatchObject({ status: "paused", pause_reason: { code: "repeated_error" } });
  expect(paused.pause_reason.message).toContain("401");
  expect(JSON.stringify(paused)).not.toContain("the-wrong-key");
  expect(endpoint.requests.length).toBeLessThan(20);

  const body = { name: paused.suite.name, dataset: { id: paused.dataset.id }, connector: withKey("the-right-key") };
  await tenant.api.put("/projects/{project}/suites", { params: { project: tenant.project }, body });
  await tenant.api.post("/projects/{project}/runs/{run}/resume", at(paused));
  expect((await untilStopped(tenant, paused)).counts).toMatchObject({ passed: 200, errored: 0 });
});

test("a judge's 429 is waited out without asking the endpoint again", async () => {
  const endpoint = await mockForTest(() => ({ answer: "fine" }));
  const times: number[] = [];
  const judge = await mockForTest(() =>
    times.push(Date.now()) === 1 ? new Response("{}", { status: 429, headers: { "retry-after": "2" } }) : rating("9"),
  );

  const run = await runSuite(tenant, { cases: 1, connector: connectorTo(endpoint), ...judged(judge) });

  expect(run.evaluators[0]).toMatchObject({ scored: 1, mean: 0.9 });
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(1_990);
  expect(endpoint.requests).toHaveLength(1);
});

test("a judge that hangs on one of nine costs one score, which a retry gets from the stored answer", async () => {
  let hanging = true;
  const endpoint = await mockForTest((request) => ({ answer: `about ${request.json().input}` }));
  const judge = await mockForTest(({ body }) => (hanging && body.includes("about q3") ? undefined : rating("10")));

  const settings = judged(judge, { timeout_seconds: 3, max_retries: 0 });
  const run = await runSuite(tenant, { cases: 9, connector: connectorTo(endpoint), ...settings });

  expect(run).toMatchObject({ status: "completed", errors: { endpoint: 0, scoring: 1 } });
  expect(run.evaluators[0]).toMatchObject({ scored: 8, errored: 1, mean: 1 });
  expect((await resultsOf(tenant, run))[3]).toMatchObject({
    actual_output: "about q3",
    scores: { rated: { status: "errored", value: null } },
  });

  hanging = false;
  await tenant.api.post("/projects/{project}/runs/{run}/retry", at(run));
  expect(await untilStopped(tenant, run)).toMatchObject({ counts: { passed: 9 }, verdict: { outcome: "pass" } });
  expect(endpoint.requests).toHaveLength(9);
  expect(judge.requests).toHaveLength(10);
});

test("one call that hangs holds one slot, and concurrency is never exceeded", async () => {
  const { promise: othersDone, resolve } = Promise.withResolvers();
  let open = 0;
  let mostOpen = 0;
  const endpoint = await mockForTest(async (request) => {
    mostOpen = Math.max(mostOpen, ++open);
    if (endpoint.requests.length === 120) resolve(null);
    await (request.json().input === "q0" ? othersDone : sleep(10));
    open -= 1;
    return { answer: "ok" };
  });

  const run = await runSuite(tenant, { cases: 120, concurrency: 7, connector: connectorTo(endpoint) });

  expect(run.counts.passed).toBe(120);
  expect(endpoint.requests).toHaveLength(120);
  expect(mostOpen).toBeLessThanOrEqual(7);
});
