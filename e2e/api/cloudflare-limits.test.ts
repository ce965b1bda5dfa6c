import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, expect, test } from "vitest";
import { resultsOf, runSuite, startSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { judgeForFile, mockForFile } from "../../src/testing/lifetimes.ts";
import { scriptedEndpoint } from "../../src/testing/mocks/scripted-endpoint.ts";
import { startStrictServer } from "../../src/testing/strict/server.ts";

const RUN = "/projects/{project}/runs/{run}";
const at = (run: { id: string }) => ({ params: { project: tenant.project, run: run.id } });
const connectorTo = (path: string, more = {}) => ({
  url: endpoint.url + path,
  response: { actual_output: "answer" },
  ...more,
});

const server = await startStrictServer();
afterAll(server.stop);
const tenant = await server.newProject();
const judge = await judgeForFile(() => sleep(20, "9"));
const endpoint = await mockForFile(async ({ path }) => {
  await sleep(20);
  if (path === "/jobs") return { id: "job" };
  return { status: "done", answer: path === "/large" ? `${"語".repeat(900_000)} ok` : "ok" };
});
afterEach(async () => expect((await server.usage()).violations).toEqual([]));

test("a wide run over several chunks, its report, its approval and its comparison stay within the limits", async () => {
  const run = await runSuite(tenant, { cases: 2_500, concurrency: 100, connector: connectorTo("/") });
  const inProject = { params: { project: tenant.project } };
  const report = await tenant.api.get(`${RUN}/report`, { ...at(run), query: { format: "json" } });
  await tenant.api.post("/projects/{project}/baselines", {
    ...inProject,
    body: { run: run.id, extra_attempts: false },
  });
  const again = await untilStopped(tenant, await tenant.api.post(`${RUN}/rescore`, { ...at(run), body: {} }));
  const body = { base: run.id, candidate: again.id };

  expect(run.counts.passed).toBe(2_500);
  expect((await report.json()).results).toHaveLength(2_500);
  expect(await tenant.api.post("/projects/{project}/comparisons", { ...inProject, body })).toMatchObject({
    pairs: 2_500,
  });
  // The meter must really have seen the Callers' calls and the run's writes.
  const { peaks, totals } = await server.usage();
  expect(peaks.waitingConnections).toBeGreaterThanOrEqual(5);
  expect(totals.rowsWritten).toBeGreaterThan(2_500);
});

test("polled, judged conversations stay within the limits", async () => {
  const run = await runSuite(tenant, {
    cases: Array.from({ length: 60 }, (_, n) => ({ turns: [`hello ${n}`, "and then?"] })),
    concurrency: 30,
    connector: connectorTo("/jobs", {
      polling: { status_url: `${endpoint.url}/jobs/{{response.id}}`, status_field: "status", interval_ms: 10 },
    }),
    judge: { ...judge.definition(), concurrency: 30 },
    evaluators: [{ id: "rated", type: "custom", eval_prompt: "Rate from 0 to 10: {prompt} {response}" }],
  });

  expect(run.counts.passed).toBe(60);
});

test("the largest cases, and answers larger than a row, stay within the limits", async () => {
  const cases = [{ input: "語".repeat(300_000) }, ...Array.from({ length: 11 }, (_, n) => ({ input: `short ${n}` }))];

  const run = await runSuite(tenant, { cases, concurrency: 12, connector: connectorTo("/large") });

  expect((await resultsOf(tenant, run)).map((result) => result.actual_output.length)).toEqual(
    new Array(12).fill(900_003),
  );
  await tenant.api.delete(RUN, at(run));
});

test("large cases are sent a few at a time, whatever the concurrency, and each once", async () => {
  const input = "?".repeat(900_000);
  const answer = Promise.withResolvers<string>();
  const bot = await scriptedEndpoint({ [input]: [answer.promise] });
  const cases = [
    { id: "a", input },
    { id: "b", input },
  ];
  const run = await startSuite(tenant, { cases, repeats: 15, concurrency: 30, connector: bot.connector });
  await expect.poll(() => bot.requests.length, { timeout: 20_000 }).toBeGreaterThanOrEqual(18);
  await tenant.api.get(RUN, { ...at(run), query: { wait_ms: 1_000 } });

  expect(bot.requests.length).toBe(18);
  answer.resolve("ok");
  expect([(await untilStopped(tenant, run)).counts.passed, bot.requests.length]).toEqual([30, 30]);
});
