import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { createClient } from "../../src/client/client.ts";
import { resultsOf, runSuite, startSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { mockForTest, sharedServer } from "../../src/testing/lifetimes.ts";
import type { Mock } from "../../src/testing/mocks/mock-server.ts";

const server = await sharedServer();
const tenant = await server.newProject();

const connectorTo = (mock: Mock, more = {}) => ({ url: mock.url, response: { actual_output: "answer" }, ...more });
const timesAsked = (mock: Mock, input: string) =>
  mock.requests.filter((request) => request.json().input === input).length;
const at = (run: { id: string }) => ({ params: { project: tenant.project, run: run.id } });

async function exchangesOf({ api, project }, run: { id: string }) {
  const params = { project, run: run.id, result: "0" };
  return (await api.get("/projects/{project}/runs/{run}/results/{result}", { params })).exchanges;
}

async function storedBytes({ organization }) {
  const operator = createClient({ baseUrl: server.url, apiKey: server.operatorToken });
  return (await operator.get("/operator/organizations/{organization}/quotas", { params: { organization } })).usage
    .stored_bytes;
}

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

test("a connection that is reset when it is used again costs no retry, at the endpoint or the judge", async () => {
  const used = new WeakSet();
  const resetting = (reply: object) => (_request, response) => {
    if (used.has(response.socket)) return void response.socket.resetAndDestroy();
    used.add(response.socket);
    return reply;
  };
  const endpoint = await mockForTest(resetting({ answer: "ok" }));
  const judge = await mockForTest(resetting(rating("10")));

  const connector = connectorTo(endpoint, { max_retries: 0 });
  const settings = judged(judge, { max_retries: 0, cache: false });
  const run = await runSuite(tenant, { cases: 100, concurrency: 10, connector, ...settings });

  expect(run.counts).toMatchObject({ passed: 100, errored: 0 });
  expect(endpoint.requests.length).toBeGreaterThan(100);
});

test("a run waits out an outage, says so, and loses no case even with no retries", async () => {
  let down = true;
  const endpoint = await mockForTest(() =>
    down && endpoint.requests.length > 10 ? new Response("Deploying.", { status: 503 }) : { answer: "ok" },
  );

  const run = await startSuite(tenant, { cases: 80, connector: connectorTo(endpoint, { max_retries: 0 }) });

  const waiting = async () => (await tenant.api.get("/projects/{project}/runs/{run}", at(run))).waiting;
  await expect.poll(waiting, { timeout: 20_000 }).toEqual({ code: "outage", message: expect.stringContaining("503") });
  down = false;
  const ended = await untilStopped(tenant, run);
  expect([ended.counts.passed, ended.waiting]).toEqual([80, undefined]);
});

test("an error that outlasts its retries is asked once more before the verdict, and only once", async () => {
  const endpoint = await mockForTest((request) => {
    const { input } = request.json();
    const fails = input === "q1" || (input === "q2" && timesAsked(endpoint, input) <= 2);
    return fails ? new Response("It broke.", { status: 500 }) : { answer: "ok" };
  });

  const run = await runSuite(tenant, { cases: 4, connector: connectorTo(endpoint) });

  expect(run.counts).toMatchObject({ passed: 3, errored: 1 });
  expect(["q0", "q1", "q2"].map((input) => timesAsked(endpoint, input))).toEqual([1, 3, 3]);
});

test("a long stream is kept small and shown whole, whether or not its connection closes", async () => {
  const words = Array.from({ length: 600 }, (_, n) => `ok${(n * 7919) % 1_000}é `);
  const chunk = {
    id: "chatcmpl-AbCdEfGhIjKlMnOpQrStUvWxYz012",
    object: "chat.completion.chunk",
    model: "m".repeat(90),
  };
  const events = [...words.map((content) => JSON.stringify({ ...chunk, choices: [{ delta: { content } }] })), "[DONE]"];
  const endpoint = await mockForTest((request, response) => {
    for (const event of events) response.write(`data: ${event}\n\n`);
    if (request.json().input !== "q0") response.end();
  });
  const own = await server.newProject();

  const connector = { url: endpoint.url, response: { format: "sse", actual_output: "content" } } as const;
  const run = await runSuite(own, { cases: 40, connector });

  expect(new Set((await resultsOf(own, run)).map((result) => result.actual_output))).toEqual(new Set([words.join("")]));
  expect((await exchangesOf(own, run))[0].response.body).toBe(events.map((event) => `data: ${event}\n\n`).join(""));
  expect(await storedBytes(own)).toBeLessThan(40 * 20_000);
});

test("a long conversation's storage is linear in its turns, and each request is shown as it was sent", async () => {
  const text = () => `"ok"\n${randomBytes(1_000).toString("hex")}`;
  const endpoint = await mockForTest(() => ({ answer: text() }));
  const own = await server.newProject();

  const connector = connectorTo(endpoint, { body: '{"input": "{{input}}", "history": "{{conversation.messages}}"}' });
  const run = await runSuite(own, { cases: [{ turns: Array.from({ length: 60 }, text) }], connector });

  const shown = (await exchangesOf(own, run)).map(({ request }) => request.body);
  expect(shown).toEqual(endpoint.requests.map(({ body }) => body));
  expect(await storedBytes(own)).toBeLessThan(60 * 4_000 * 5);
});
