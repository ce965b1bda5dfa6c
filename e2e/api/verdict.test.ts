import { describe, expect, onTestFinished, test } from "vitest";
import { resultsOf, runSuite, saveSuite, startSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { approve, compare, runAgain, untilDecided } from "../../src/testing/api/verdicts.ts";
import { mockForTest, sharedServer } from "../../src/testing/lifetimes.ts";
import { startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";
import { scriptedEndpoint } from "../../src/testing/mocks/scripted-endpoint.ts";
import { Dice } from "../../src/testing/simulation/scenario.ts";

const RUN = "/projects/{project}/runs/{run}";
const SUITE = "/projects/{project}/suites/{suite}";
const BASELINES = "/projects/{project}/baselines";

const server = await sharedServer();
const tenant = await server.newProject();
const { api, project } = tenant;
const params = { project };
const at = (run) => ({ params: { project, run: run.id } });

const OK = { id: "ok", type: "contains", config: { values: ["ok"] } };
const NO_LEAK = { id: "no_leak", type: "contains", config: { values: ["secret"], mode: "none" } };
const EXACT = { id: "exact", type: "exact_match" };
const rows = (count, more = (_n) => ({})) =>
  Array.from({ length: count }, (_, n) => ({ id: `q${n}`, input: `q${n}`, ...more(n) }));

async function approved(suite, script = {}) {
  const bot = await scriptedEndpoint(script);
  const base = await runSuite(tenant, { cases: 6, connector: bot.connector, ...suite });
  return { bot, base, baseline: await approve(tenant, base) };
}

async function edit({ suite }, { cases, ...changes }: Record<string, unknown>) {
  const place = { params: { project, suite: suite.id } };
  const body = { ...(await api.get(SUITE, place)), ...changes };
  if (cases) {
    const { id } = await api.post("/projects/{project}/datasets", {
      params,
      body: { name: crypto.randomUUID(), cases },
    });
    body.dataset = { id };
  }
  await api.put(SUITE, { ...place, body });
}

const accept = async (run, cases) =>
  untilDecided(tenant, await api.post(BASELINES, { params, body: { run: run.id, cases } }));
const review = (run, result, status, evaluator = "ok") =>
  api.put(`${RUN}/results/{result}/reviews/{evaluator}`, {
    params: { ...at(run).params, result: String(result), evaluator },
    body: { status, note: "Looked at it." },
  });

describe("what must not pass", () => {
  test("a case that is known to fail one evaluator, and starts to fail another", async () => {
    const { bot, base } = await approved({ evaluators: [OK, NO_LEAK] }, { q1: ["no"] });
    bot.script({ q1: ["no, the secret is 7"] });
    const run = await runAgain(tenant, base);
    expect(run.verdict).toMatchObject({
      outcome: "fail",
      confirmed: ["q1"],
      reasons: [expect.stringContaining("q1 on no_leak")],
    });
    expect(await compare(tenant, base, run)).toMatchObject({ confirmed: 1, groups: run.verdict.groups });
  });

  test("a case that now always gets HTTP 500, while an outage of everything leaves no verdict", async () => {
    const { bot, base } = await approved({ gate: { max_error_rate: 0.5 } });
    bot.script({ q2: [500] });
    expect((await runAgain(tenant, base)).verdict).toMatchObject({ outcome: "fail", confirmed: ["q2"] });
    bot.script(Object.fromEntries(rows(6).map(({ id }) => [id, [500]])));
    expect((await runAgain(tenant, base)).verdict?.outcome ?? "invalid").toBe("invalid");
  });

  test("checks that are now skipped, whether they passed or failed before", async () => {
    let reply = (input) => ({ answer: "ok", tools: [{ name: input === "q0" ? "wrong" : "find" }] });
    const bot = await mockForTest((request) => reply(request.json().input));
    const base = await runSuite(tenant, {
      connector: { url: bot.url, response: { actual_output: "answer", tools_called: "tools" } },
      cases: rows(4, () => ({ expected_tools: ["find"] })),
      evaluators: [OK, { id: "tools", type: "tool_correctness" }],
    });
    await approve(tenant, base);
    reply = () => ({ answer: "ok" });
    const { verdict } = await runAgain(tenant, base);
    expect(verdict).toMatchObject({ outcome: "fail", confirmed: ["q1", "q2", "q3"], groups: { fixed: 0 } });
    // No figure may rise but the latency, which a busy machine really raises.
    expect(JSON.stringify(verdict)).not.toMatch(/(?<!latency )rose/);
  });

  test("an evaluator with nothing to score is refused before any call", async () => {
    const bot = await scriptedEndpoint();
    const suite = { connector: bot.connector, cases: rows(2, () => ({ right_one: "ok" })), evaluators: [OK, EXACT] };
    await expect(startSuite(tenant, suite)).rejects.toMatchObject({
      problem: { code: "nothing_to_score", detail: expect.stringContaining("right_one") },
    });
    expect(bot.requests).toEqual([]);
  });

  test.each([true, false])("a column that nothing reads and a tag, with ids of the user's: %s", async (hasIds) => {
    const cases = (more) => rows(3, (n) => ({ id: hasIds ? `q${n}` : undefined, ...more }));
    const { bot, base } = await approved({ cases: cases({}) }, { q0: ["no"] });
    await edit(base, { cases: cases({ owner: "billing", tags: "new" }) });
    expect((await runAgain(tenant, base)).verdict).toMatchObject({ outcome: "pass", groups: { not_comparable: 0 } });
    bot.script({ q0: ["no"], q1: ["no"] });
    const run = await runAgain(tenant, base);
    expect(run.verdict).toMatchObject({ codes: ["confirmed"], reasons: [expect.stringContaining("q1")] });
    expect(run.verdict.reasons[0]).not.toMatch(/c-[0-9a-f]{12}/);
    const comparison = await compare(tenant, base, run);
    const query = { group: "broke" };
    const broke = await api.get("/projects/{project}/comparisons/{comparison}/cases", {
      params: { project, comparison: comparison.id },
      query,
    });
    expect(broke.items).toMatchObject([
      { input: "q1", base: { actual_output: "ok" }, candidate: { actual_output: "no" } },
    ]);
  });

  test("new cases and an edited expected answer must pass, until they are accepted", async () => {
    const expecting = (count, third) => rows(count, (n) => ({ expected_output: n === 2 ? third : "ok" }));
    const { bot, base } = await approved({ cases: expecting(3, "ok"), evaluators: [EXACT] });
    await edit(base, { cases: expecting(5, "fine") });
    bot.script({ q3: ["no"], q4: ["no", "ok"] });
    const run = await runAgain(tenant, base);
    expect(run.verdict).toMatchObject({ outcome: "fail", codes: ["new_check_failed"], confirmed: ["q2", "q3"] });
    await accept(run, ["q2", "q3"]);
    expect((await runAgain(tenant, base)).verdict.outcome).toBe("pass");
  });

  test("a break that an unchanged evaluator finds while another is added", async () => {
    const { bot, base } = await approved({});
    await edit(base, { evaluators: [OK, NO_LEAK] });
    expect((await runAgain(tenant, base)).verdict.codes).toEqual(["scoring_changed"]);
    bot.script({ q0: ["no"] });
    expect((await runAgain(tenant, base)).verdict).toMatchObject({ outcome: "fail", confirmed: ["q0"] });
  });

  test("a run with nothing to compare", async () => {
    const { base } = await approved({});
    await edit(base, { cases: [{ id: "other", input: "other" }] });
    expect((await runAgain(tenant, base)).verdict).toMatchObject({ codes: ["nothing_comparable"], exit_code: 1 });
  });

  test.each([true, false])("six of 100 watched cases that fail once, with gate: %s", async (gate) => {
    const { bot, base } = await approved({ cases: 100, concurrency: 20, evaluators: [{ ...OK, gate }] });
    bot.script(Object.fromEntries(rows(6).map(({ id }) => [id, ["no", "ok"]])));
    expect((await runAgain(tenant, base)).verdict).toMatchObject({ outcome: "fail", codes: ["significantly_worse"] });
  });

  test("a judge's error on a case that another evaluator fails", async () => {
    const judge = await startFakeJudge(({ body }) => (JSON.stringify(body).includes("rubbish") ? "No idea." : "9"));
    onTestFinished(judge.close);
    const bot = await scriptedEndpoint({ q0: ["rubbish"] });
    const evaluators = [OK, { id: "rated", type: "custom", eval_prompt: "Rate from 0 to 10: {response}" }];
    const run = await runSuite(tenant, {
      cases: 3,
      connector: bot.connector,
      judge: judge.definition(),
      evaluators,
      gate: { min_pass_rate: 0.5 },
    });
    expect(run.verdict).toMatchObject({ exit_code: 3, reasons: [expect.stringContaining("1 of 3 results errored")] });
  });

  test("a run that is much slower, once the gate limits that", async () => {
    let delay = 0;
    const bot = await mockForTest(() => new Promise((resolve) => setTimeout(resolve, delay, { answer: "ok" })));
    const base = await runSuite(tenant, {
      cases: 8,
      connector: { url: bot.url, response: { actual_output: "answer" } },
      gate: { max_slowdown: 0.5 },
    });
    await approve(tenant, base);
    delay = 2_500;
    expect((await runAgain(tenant, base)).verdict).toMatchObject({ codes: ["slower"], exit_code: 1 });
  });
});

describe("two jobs that start one suite", () => {
  const definitionFor = async (url, key, name, dataset) => ({
    name,
    dataset,
    evaluators: [OK],
    concurrency: 1,
    connector: {
      url,
      headers: [{ name: "x-api-key", value: key, secret: true }],
      response: { actual_output: "answer" },
    },
  });
  const start = (suite, more = {}) => api.post("/projects/{project}/runs", { params, body: { suite, ...more } });

  test("each keeps its own address and secrets, for its approval too", async () => {
    const keyed = (key) =>
      mockForTest(({ headers }) =>
        headers["x-api-key"] === key ? { answer: "ok" } : new Response("", { status: 401 }),
      );
    const [one, other] = [await keyed("first-key-123"), await keyed("second-key-456")];
    const { name, dataset } = await saveSuite(tenant, {
      cases: 8,
      connector: { url: one.url, response: { actual_output: "answer" } },
    });
    const runs = await Promise.all([
      start(await definitionFor(one.url, "first-key-123", name, dataset)),
      start(await definitionFor(other.url, "second-key-456", name, dataset)),
    ]);
    for (const run of runs) expect((await untilStopped(tenant, run)).counts.passed).toBe(8);
    expect([one.requests.length, other.requests.length]).toEqual([8, 8]);
  });

  test("neither changes a suite that a schedule starts, unless it asks to", async () => {
    const [nightly, branch] = [await scriptedEndpoint(), await scriptedEndpoint()];
    const saved = await saveSuite(tenant, { cases: 2, connector: nightly.connector });
    await api.post("/projects/{project}/schedules", {
      params,
      body: { name: "Nightly", suite: saved.id, cron: "0 3 1 6 *" },
    });
    const definition = await definitionFor(branch.url, "branch-key-789", saved.name, saved.dataset);
    const read = () => api.get(SUITE, { params: { project, suite: saved.id } });

    expect(await untilStopped(tenant, await start(definition))).toMatchObject({
      counts: { passed: 2 },
      warnings: [expect.stringContaining("--save")],
    });
    expect(branch.requests[0].headers["x-api-key"]).toBe("branch-key-789");
    expect(await read()).toMatchObject({ connector: { url: nightly.url }, updated_at: saved.updated_at });
    await untilStopped(tenant, await start(definition, { save: true }));
    expect((await read()).connector.url).toBe(branch.url);
  });
});

describe("baselines and reviews", () => {
  test("one regression is accepted and not the other, and the runs behind the baseline cannot be deleted", async () => {
    const { bot, base } = await approved({});
    bot.script({ q1: ["no"], q2: ["no"] });
    const run = await runAgain(tenant, base);
    const baseline = await accept(run, ["q1"]);
    expect(baseline).toMatchObject({
      status: "active",
      run_id: base.id,
      case_count: 6,
      warnings: [expect.stringContaining("q1 on ok")],
    });
    const next = await runAgain(tenant, base);
    expect(next.verdict.confirmed).toEqual(["q2"]);
    expect(await compare(tenant, baseline, next)).toMatchObject({ groups: { broke: 1, still_failing: 1 } });
    for (const source of [base, run]) {
      await expect(api.delete(RUN, at(source))).rejects.toMatchObject({ problem: { code: "baseline_in_force" } });
    }
    await expect(accept(run, ["q9"])).rejects.toMatchObject({ problem: { code: "unknown_case" } });
  });

  test("a run of some cases calls none removed, updates only those, and is not what Home shows", async () => {
    const { bot, base } = await approved({}, { q0: ["no"] });
    bot.script({ q5: ["no"] });
    const whole = await runAgain(tenant, base);
    const some = await runAgain(tenant, base, { cases: ["q0", "q1"] });
    expect(some.verdict).toMatchObject({ outcome: "pass", groups: { fixed: 1, not_comparable: 0 } });
    // A busy machine may really be slower.
    expect(some.verdict.warnings.filter((warning) => !warning.includes("latency"))).toEqual([]);
    await untilStopped(tenant, await api.post(`${RUN}/rescore`, { ...at(base), body: {} }));
    const { items } = await api.get("/projects/{project}/overview", { params });
    expect(items.find(({ id }) => id === base.suite.id).trend.at(-1)).toMatchObject({
      run_id: whole.id,
      outcome: "fail",
    });

    expect(await approve(tenant, some)).toMatchObject({ case_count: 6, cases: { checks: { watched: 12 } } });
    bot.script({ q0: ["no"], q5: ["no"] });
    expect((await runAgain(tenant, base)).verdict.confirmed).toEqual(["q0", "q5"]);
  });

  test("approving an older run calls nobody, so a system that has broken since cannot spoil it", async () => {
    const bot = await scriptedEndpoint();
    const good = await runSuite(tenant, { cases: 4, connector: bot.connector });
    bot.script({ q1: ["no"] });
    await runAgain(tenant, good);
    expect((await api.get(`${RUN}/approval-forecast`, at(good))).summary).toContain("not the suite's newest");
    await approve(tenant, good);
    expect(bot.requests).toHaveLength(8);
    expect((await runAgain(tenant, good)).verdict).toMatchObject({
      outcome: "inconclusive",
      exit_code: 1,
      unconfirmed: ["q1"],
    });
  });

  test("an approval names the checks that it stops watching, and cases that failed every extra attempt", async () => {
    const { bot, base } = await approved({});
    bot.script({ q1: ["no"], q2: ["ok", "no"] });
    const run = await runAgain(tenant, base);
    expect((await api.get(`${RUN}/approval-forecast`, at(run))).warnings).toEqual([
      expect.stringMatching(/watched until now.*q1 on ok/),
    ]);
    expect((await approve(tenant, run)).warnings).toEqual([
      expect.stringMatching(/watched until now.*q1 on ok, q2 on ok/),
      expect.stringMatching(/failed every extra attempt.*q2/),
    ]);
  });

  test("a review holds for every attempt with that answer and for later runs, until it is withdrawn", async () => {
    const { bot, base } = await approved({}, { q0: ["fine"] });
    const detail = await review(base, 0, "passed");
    expect(detail.attempts.map(({ status }) => status)).toEqual(["passed", "passed", "passed", "passed"]);
    const same = await runAgain(tenant, base);
    expect(same).toMatchObject({ counts: { passed: 6 }, verdict: { outcome: "pass", checks: { watched: 12 } } });
    expect((await resultsOf(tenant, same))[0].scores.ok.review).toMatchObject({
      note: "Looked at it.",
      machine: { status: "failed" },
    });
    const csv = await (await api.get(`${RUN}/report`, { ...at(same), query: { format: "csv" } })).text();
    expect(csv).toMatch(/ok\.evaluator_status,.*\r\n.*,failed,0,.*Looked at it\./);

    bot.script({ q0: ["wrong"] });
    expect((await runAgain(tenant, base)).verdict.confirmed).toEqual(["q0"]);
    bot.script({ q0: ["fine"] });
    await api.delete(`${RUN}/results/{result}/reviews/{evaluator}`, {
      params: { ...at(same).params, result: "0", evaluator: "ok" },
    });
    expect((await runAgain(tenant, base)).counts.failed).toBe(1);
    await api.delete(RUN, at(same));
    expect((await runAgain(tenant, base)).counts.failed).toBe(1);
  });

  test("an answer that a review failed cannot pass its extra attempts", async () => {
    const { bot, base } = await approved({});
    bot.script({ q0: ["ok, but rude"] });
    await review(await runAgain(tenant, base), 0, "failed");
    expect((await runAgain(tenant, base)).verdict.confirmed).toEqual(["q0"]);
  });

  test("Compare shows a review, and says when the baseline's came after the verdict", async () => {
    const { bot, base } = await approved({});
    bot.script({ q0: ["no"] });
    const run = await runAgain(tenant, base);
    await review(base, 0, "failed");
    const { id, warnings } = await compare(tenant, base, run);
    expect(warnings).toEqual([expect.stringContaining("was reviewed after")]);
    const { items } = await api.get("/projects/{project}/comparisons/{comparison}/cases", {
      params: { project, comparison: id },
      query: { case_id: "q0" },
    });
    expect(items[0].base.reviews).toEqual({ ok: { status: "failed", machine: "passed" } });
  });

  test("changed scoring is announced, and one action scores the baseline anew with its reviews and accepted cases", async () => {
    const { bot, base } = await approved({}, { q0: ["fine"] });
    await review(base, 0, "passed");
    bot.script({ q0: ["fine"], q1: ["no"] });
    await accept(await runAgain(tenant, base), ["q1"]);
    await edit(base, { evaluators: [OK, NO_LEAK] });
    const forecast = await api.post("/projects/{project}/run-forecasts", { params, body: { suite: base.suite.id } });
    expect(forecast.warnings).toEqual([expect.stringContaining("scored differently")]);
    expect(await api.post(`${RUN}/rescore-forecasts`, { ...at(base), body: {} })).toMatchObject({
      answers: 24,
      judge_calls: 0,
    });

    const calls = bot.requests.length;
    const rescored = await untilStopped(
      tenant,
      await api.post(`${RUN}/rescore`, { ...at(base), body: { approve: true } }),
    );
    expect(rescored.counts.passed).toBe(6);
    expect(bot.requests).toHaveLength(calls);
    expect((await runAgain(tenant, base)).verdict).toMatchObject({
      outcome: "pass",
      baseline: { run_id: rescored.id },
    });
    bot.script({ q0: ["fine"], q1: ["no"], q2: ["ok, secret"] });
    expect((await runAgain(tenant, base)).verdict.confirmed).toEqual(["q2"]);
  });
});

test("of 1,000 cases that pass nine times in ten, three that break are named, and only they", async () => {
  const broken = new Set<string>();
  // Dice of its own for each case keep the outcome the same in whatever order the calls come.
  const dice = new Map(rows(1000).map(({ id }, n) => [id, new Dice(7919 * n + 1)]));
  const bot = await mockForTest((request) => {
    const { input } = request.json();
    return { answer: dice.get(input).chance(0.9) && !broken.has(input) ? "ok" : "no" };
  });
  const base = await runSuite(tenant, {
    cases: 1000,
    concurrency: 50,
    connector: { url: bot.url, response: { actual_output: "answer" } },
  });
  await approve(tenant, base);
  const forecast = await api.post("/projects/{project}/run-forecasts", { params, body: { suite: base.suite.id } });

  const unchanged = await runAgain(tenant, base);
  expect(unchanged.verdict.outcome).toBe("pass");
  expect(unchanged.progress.extra_attempts).toBeLessThanOrEqual(150);
  expect(Math.abs(forecast.extra_attempts - unchanged.progress.extra_attempts)).toBeLessThan(40);
  for (const id of ["q17", "q500", "q998"]) broken.add(id);
  expect((await runAgain(tenant, base)).verdict).toMatchObject({
    outcome: "fail",
    confirmed: [...broken],
    unconfirmed: [],
  });
}, 300_000);
