import { describe, expect, onTestFinished, test } from "vitest";
import { runSuite, saveSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { approve, compare, runAgain } from "../../src/testing/api/verdicts.ts";
import { mockForTest, sharedServer } from "../../src/testing/lifetimes.ts";
import { startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";

const EXPERIMENTS = "/projects/{project}/experiments";
const EXPERIMENT = `${EXPERIMENTS}/{experiment}`;
const COMPARISON = "/projects/{project}/comparisons/{comparison}";

const server = await sharedServer();
const tenant = await server.newProject();
const { api, project } = tenant;
const params = { project };
const numberOf = (input: string) => Number(input.slice(1));

async function finished({ id, variants }) {
  for (const { run_id } of variants) await untilStopped(tenant, { id: run_id });
  return api.get(EXPERIMENT, { params: { project, experiment: id } });
}

describe("an experiment", () => {
  const connectorTo = ({ url }) => ({
    url,
    max_retries: 0,
    body: '{"input": "{{input}}", "model": "{{model}}"}',
    response: { actual_output: "answer" },
  });
  const variants = ["large", "twin", "small"].map((name) => ({ name, variables: { model: name } }));

  test("runs its variants side by side, keeps those that none clearly beats, and can approve one", async () => {
    const bot = await mockForTest((request) => {
      const { input, model } = request.json();
      return { answer: (model === "small" ? numberOf(input) < 10 : input !== "q0" || model === "twin") ? "ok" : "no" };
    });
    const suite = await saveSuite(tenant, { cases: 30, connector: connectorTo(bot), variants });
    const body = { suite: suite.id };
    expect(await api.post("/projects/{project}/experiment-forecasts", { params, body })).toMatchObject({
      endpoint_calls: 90,
    });
    const experiment = await finished(await api.post(EXPERIMENTS, { params, body }));

    expect(experiment).toMatchObject({ status: "completed", best: ["large", "twin"], disagreements: 21 });
    expect(experiment.variants.map(({ counts }) => counts.passed)).toEqual([29, 30, 10]);
    const at = { params: { project, experiment: experiment.id } };
    const page = await api.get(`${EXPERIMENT}/cases`, { ...at, query: { only: "disagreements", limit: 2 } });
    expect(page).toMatchObject({
      total: 21,
      items: [
        { case_id: "q0", answers: [{ status: "failed", text: "no" }, { text: "ok" }, { text: "ok" }] },
        { case_id: "q10" },
      ],
    });
    expect((await (await api.get(`${EXPERIMENT}/report`, at)).json()).cases).toHaveLength(30);
    const { items } = await api.get("/projects/{project}/overview", { params });
    expect(items.find(({ id }) => id === suite.id).trend).toEqual([]);
    expect(await approve(tenant, { id: experiment.variants[0].run_id })).toMatchObject({
      cases: { checks: { watched: 59 } },
    });
  });

  test("has no result while a variant has errors, and none starts if one is refused", async () => {
    let isDown = true;
    const bot = await mockForTest((request) =>
      isDown && request.json().model === "small" && request.json().input === "q1"
        ? new Response("", { status: 400 })
        : { answer: "ok" },
    );
    const suite = await saveSuite(tenant, { cases: 3, connector: connectorTo(bot) });
    const start = (variants) => api.post(EXPERIMENTS, { params, body: { suite: suite.id, variants } });
    await expect(start(undefined)).rejects.toMatchObject({ problem: { code: "no_variants" } });
    await expect(start([variants[0], { name: "bare" }])).rejects.toThrow(/Variant "bare".*\{\{model\}\}/);
    expect(bot.requests).toEqual([]);

    const experiment = await finished(await start(variants));
    expect(experiment).toMatchObject({
      best: [],
      summary: expect.stringContaining("For small: 1 of 3 results errored"),
    });
    isDown = false;
    const retried = await api.post(`${EXPERIMENT}/retry`, { params: { project, experiment: experiment.id } });
    expect((await finished(retried)).best).toEqual(["large", "twin", "small"]);
  });

  test("retries a variant that only its request defined with that variant's key", async () => {
    let isDown = true;
    const bot = await mockForTest(() => (isDown ? new Response("", { status: 400 }) : { answer: "ok" }));
    const withKey = (value) => ({
      url: bot.url,
      headers: [{ name: "x-api-key", value }],
      response: { actual_output: "answer" },
    });
    const suite = await saveSuite(tenant, { cases: 1, connector: withKey("suite-key-0123") });
    const variants = [{ name: "own", connector: withKey("variant-key-0123") }, { name: "usual" }];
    const started = await api.post(EXPERIMENTS, { params, body: { suite: suite.id, variants } });
    await finished(started);
    await api.put("/projects/{project}/suites/{suite}", { params: { project, suite: suite.id }, body: suite });
    isDown = false;
    const run = started.variants[0].run_id;
    await api.post("/projects/{project}/runs/{run}/retry", { params: { project, run } });
    expect(await untilStopped(tenant, { id: run })).toMatchObject({ counts: { passed: 1 } });
    expect(bot.requests.at(-1).headers["x-api-key"]).toBe("variant-key-0123");
  });

  test("sends each variant's own secret to its own address, and never shows it", async () => {
    const bots = [await mockForTest(() => ({ answer: "ok" })), await mockForTest(() => ({ answer: "ok" }))];
    const own = bots.map(({ url }, index) => ({
      name: `bot ${index}`,
      connector: {
        url,
        headers: [{ name: "x-api-key", value: `variant-key-${index}-0123`, secret: true }],
        response: { actual_output: "answer" },
      },
    }));
    const suite = await saveSuite(tenant, {
      cases: 2,
      connector: { url: bots[0].url, response: { actual_output: "answer" } },
      variants: own,
    });
    expect(JSON.stringify(suite)).not.toContain("variant-key");
    await finished(await api.post(EXPERIMENTS, { params, body: { suite: suite.id } }));
    expect(bots.map(({ requests }) => requests[0].headers["x-api-key"])).toEqual([
      "variant-key-0-0123",
      "variant-key-1-0123",
    ]);
  });
});

test("pairwise judging asks in both orders, and a person votes blind on the same pairs", async () => {
  // It prefers "good" wherever that stands, and otherwise whatever comes first.
  const judge = await startFakeJudge(({ prompt }) =>
    JSON.stringify({ reason: "So.", verdict: /<second_answer-\w+>\ngood/.test(prompt) ? "second" : "first" }),
  );
  onTestFinished(judge.close);
  let answerTo = (_: number) => "plain";
  const bot = await mockForTest((request) => ({ answer: answerTo(numberOf(request.json().input)) }));
  const base = await runSuite(tenant, {
    cases: 20,
    evaluators: [],
    judge: judge.definition(),
    connector: { url: bot.url, response: { actual_output: "answer" } },
  });
  answerTo = (number) => (number < 14 ? "good" : number < 18 ? "other" : "plain");
  const at = { params: { project, comparison: (await compare(tenant, base, await runAgain(tenant, base))).id } };

  const run = await untilStopped(tenant, await api.post(`${COMPARISON}/pairwise`, { ...at, body: {} }));
  expect(run.verdict).toMatchObject({
    outcome: "pass",
    reasons: [expect.stringMatching(/prefers the candidate.*85%.*Order decided 4/)],
  });
  expect([judge.requests.length, bot.requests.length]).toEqual([36, 40]);
  await expect(approve(tenant, run)).rejects.toMatchObject({ problem: { code: "pairwise_run" } });

  const places = new Set();
  for (
    let { pair } = await api.get(`${COMPARISON}/ballot`, at);
    pair;
    { pair } = await api.get(`${COMPARISON}/ballot`, at)
  ) {
    const choice = pair.first === "plain" ? "second" : "first";
    places.add(choice);
    await api.put(`${COMPARISON}/votes`, { ...at, body: { case_id: pair.case_id, choice } });
  }
  expect(places.size).toBe(2);
  expect(await api.get(`${COMPARISON}/pairwise`, at)).toMatchObject({
    judge: { wins: 14, losses: 0, ties: 6, order_decided: 4, win_rate: { value: expect.closeTo(0.85) } },
    people: { wins: 18, losses: 0, judged: 18, agreed: 14 },
  });
});

test("conversations are judged and voted on whole, although their last answers are the same", async () => {
  const judge = await startFakeJudge(({ prompt }) =>
    JSON.stringify({ reason: "So.", verdict: /<first_answer-\w+>[^<]*rude/.test(prompt) ? "second" : "first" }),
  );
  onTestFinished(judge.close);
  let greeting = "polite";
  const bot = await mockForTest((request) => ({ answer: request.json().input === "Hi" ? greeting : "Bye" }));
  const base = await runSuite(tenant, {
    cases: [{ turns: ["Hi", "Thanks"] }],
    evaluators: [],
    judge: judge.definition(),
    connector: { url: bot.url, response: { actual_output: "answer" } },
  });
  greeting = "rude";
  const at = { params: { project, comparison: (await compare(tenant, base, await runAgain(tenant, base))).id } };

  await untilStopped(tenant, await api.post(`${COMPARISON}/pairwise`, { ...at, body: {} }));
  expect((await api.get(`${COMPARISON}/pairwise`, at)).judge).toMatchObject({ wins: 0, losses: 1, ties: 0 });
  const { pair } = await api.get(`${COMPARISON}/ballot`, at);
  expect([pair.first, pair.second].sort()).toEqual(
    ["polite", "rude"].map((said) => `User: Hi\n\nAssistant: ${said}\n\nUser: Thanks\n\nAssistant: Bye`),
  );
});

test("the verdict says which passage the broken cases lost, from a store's baseline and from its file", async () => {
  let isIndexed = true;
  const bot = await mockForTest((request) => {
    const isRefund = numberOf(request.json().input) % 5 === 0;
    const passages = isRefund ? (isIndexed ? ["Refunds take five days."] : ["Our story."]) : ["Shipping is free."];
    return { answer: isRefund && !isIndexed ? "I could not find that anywhere." : "ok", passages };
  });
  const connector = { url: bot.url, response: { actual_output: "answer", retrieval_context: "passages" } };
  const base = await runSuite(tenant, { cases: 20, connector });
  const file = await api.get("/projects/{project}/baselines/{baseline}/file", {
    params: { project, baseline: (await approve(tenant, base)).id },
  });
  const text = await file.text();
  expect(text).not.toContain("Refunds");
  isIndexed = false;

  const run = await runAgain(tenant, base);
  expect(run.verdict.causes[0]).toEqual({
    text: "The passage “Refunds take five days.” is no longer retrieved: all 4 cases that broke, and none of the 16 that did not.",
    case_ids: ["q0", "q5", "q10", "q15"],
  });
  const comment = await api.get("/projects/{project}/runs/{run}/report", {
    params: { project, run: run.id },
    query: { format: "md" },
  });
  expect(await comment.text()).toMatch(/Likely causes\n\n- The passage “Refunds take five days/);
  const imported = await api.post("/projects/{project}/baselines/import", {
    params,
    upload: new Blob([text], { type: "application/octet-stream" }),
  });
  expect((await runAgain(tenant, base, { baseline: imported.id })).verdict.causes[0].text).toMatch(
    /^The same passage is no longer retrieved/,
  );
});
