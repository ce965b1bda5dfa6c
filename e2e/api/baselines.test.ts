import { expect, test } from "vitest";
import { resultsOf, runSuite, startSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { approve, compare, runAgain, untilDecided } from "../../src/testing/api/verdicts.ts";
import { serverForFile } from "../../src/testing/lifetimes.ts";
import { scriptedEndpoint } from "../../src/testing/mocks/scripted-endpoint.ts";

const RUN = "/projects/{project}/runs/{run}";
const BASELINES = "/projects/{project}/baselines";
const inProject = () => ({ params: { project: tenant.project } });
const at = (run: { id: string }) => ({ params: { project: tenant.project, run: run.id } });
const atBaseline = ({ id }: { id: string }) => ({ params: { project: tenant.project, baseline: id } });

const server = await serverForFile();
const tenant = await server.newProject();

test("approval costs what it forecast, finds the flaky case, and changes none of the run's counts", async () => {
  const bot = await scriptedEndpoint({ q0: ["no"], q1: ["ok", "ok", "no", "ok"] });
  const run = await runSuite(tenant, { cases: 5, connector: bot.connector });
  const forecast = await tenant.api.get(`${RUN}/approval-forecast`, at(run));
  expect(forecast).toMatchObject({ cases: 5, attempts: 15 });
  expect(bot.requests).toHaveLength(5);

  expect(await approve(tenant, run)).toMatchObject({ status: "active", cases: { passed: 4, reliable: 3, flaky: 1 } });
  expect(bot.requests).toHaveLength(5 + 16);
  expect(await untilStopped(tenant, run)).toMatchObject({ counts: run.counts, evaluators: run.evaluators });
  expect(await resultsOf(tenant, run)).toHaveLength(5);
  await approve(tenant, run);
  expect(bot.requests).toHaveLength(5 + 16);
});

test("flaky cases and old failures pass, and the one case that broke is confirmed", async () => {
  const bot = await scriptedEndpoint({ q0: ["no"], q1: ["ok", "no"] });
  const base = await runSuite(tenant, { cases: 20, connector: bot.connector });
  const baseline = await approve(tenant, base);

  bot.script({ q0: ["no"], q1: ["no"], q2: ["no", "no", "ok"] });
  const noisy = await runAgain(tenant, base);
  expect(noisy.verdict).toMatchObject({ outcome: "pass", baseline: { id: baseline.id }, groups: { flaky: 2 } });
  expect(["q0", "q1", "q2"].map(bot.calls)).toEqual([1, 1, 4]);
  expect(noisy.counts).toMatchObject({ total: 20, passed: 17, failed: 3 });

  bot.script({ q0: ["no"], q7: ["no", 500, "no"] });
  const broken = await runAgain(tenant, base);
  expect(broken.verdict).toMatchObject({ outcome: "fail", exit_code: 1, confirmed: ["q7"] });
  expect(bot.calls("q7")).toBe(17 + 1);
  expect(broken.counts).toMatchObject({ total: 20, failed: 2, errored: 0 });
});

test("extra attempts that error leave the run inconclusive, and count as no error of the run", async () => {
  const bot = await scriptedEndpoint();
  const base = await runSuite(tenant, { cases: 10, connector: bot.connector });
  await approve(tenant, base);
  bot.script({ q3: ["no", 500] });
  const run = await runAgain(tenant, base);
  expect(run.verdict).toMatchObject({ outcome: "inconclusive", exit_code: 1, unconfirmed: ["q3"] });
  expect(bot.calls("q3")).toBe(4);
  expect(run.errors).toEqual({ endpoint: 0, scoring: 0 });
});

test("repeats count as attempts, and both numbers of attempts are settings", async () => {
  const bot = await scriptedEndpoint();
  const gate = { reliable_attempts: 3, confirm_attempts: 5 };
  const base = await runSuite(tenant, { cases: 4, repeats: 2, gate, connector: bot.connector });
  await approve(tenant, base);
  expect(bot.calls("q0")).toBe(3);
  bot.script({ q1: ["no"] });
  expect((await runAgain(tenant, base)).verdict.confirmed).toEqual(["q1"]);
  expect([bot.calls("q0"), bot.calls("q1")]).toEqual([2, 5]);
});

test("a connector with side effects is never asked again", async () => {
  const bot = await scriptedEndpoint();
  const connector = { ...bot.connector, extra_attempts: false };
  const base = await runSuite(tenant, { cases: 6, connector });
  expect(await approve(tenant, base)).toMatchObject({ extra_attempts: false, cases: { reliable: 0 } });
  bot.script({ q1: ["no"] });
  expect((await runAgain(tenant, base)).verdict).toMatchObject({ outcome: "inconclusive", exit_code: 1 });
  expect(bot.requests).toHaveLength(12);
});

test("an approval survives a crash, and the baseline before it stays in force meanwhile", async () => {
  const bot = await scriptedEndpoint();
  const first = await runSuite(tenant, { cases: 3, connector: bot.connector });
  const old = await approve(tenant, first, false);
  const second = await runAgain(tenant, first);
  bot.script({ q0: [new Promise(() => {}), "ok"] });
  const pending = await tenant.api.post(BASELINES, { ...inProject(), body: { run: second.id } });
  await expect.poll(() => bot.calls("q0"), { timeout: 20_000 }).toBe(3);
  expect(pending.status).toBe("pending");
  expect((await runAgain(tenant, first)).verdict.baseline.id).toBe(old.id);

  await server.restart();
  expect(await untilDecided(tenant, pending)).toMatchObject({ status: "active", cases: { reliable: 3 } });
  expect((await tenant.api.get(`${BASELINES}/{baseline}`, atBaseline(old))).status).toBe("retired");
});

test("an unfinished run cannot be approved, and a withdrawn approval judges no later run", async () => {
  const answer = Promise.withResolvers<string>();
  const bot = await scriptedEndpoint({ q0: [answer.promise] });
  const started = await startSuite(tenant, { cases: 2, connector: bot.connector });
  await expect(approve(tenant, started)).rejects.toMatchObject({ problem: { status: 409, code: "run_not_completed" } });
  answer.resolve("no");
  const baseline = await approve(tenant, await untilStopped(tenant, started));
  expect((await runAgain(tenant, started)).verdict.outcome).toBe("pass");
  await tenant.api.delete(`${BASELINES}/{baseline}`, atBaseline(baseline));
  expect((await runAgain(tenant, started)).verdict).toMatchObject({ outcome: "fail", baseline: null });
});

test("a review changes the verdict without a call", async () => {
  const bot = await scriptedEndpoint();
  const base = await runSuite(tenant, { cases: 4, connector: bot.connector });
  await approve(tenant, base);
  bot.script({ q0: ["fine"] });
  const run = await runAgain(tenant, base);
  const params = { ...at(run).params, result: "0", evaluator: "ok" };
  await tenant.api.put(`${RUN}/results/{result}/reviews/{evaluator}`, { params, body: { status: "passed" } });
  expect([run.verdict.outcome, (await untilStopped(tenant, run)).verdict.outcome]).toEqual(["fail", "pass"]);
  expect(bot.calls("q0")).toBe(run.progress.extra_attempts + 1);
});

test("a baseline's file gives the same verdict in another project, and leaves that suite's baseline alone", async () => {
  const bot = await scriptedEndpoint({ q0: ["no"] });
  const base = await runSuite(tenant, { cases: 8, connector: bot.connector });
  const download = await tenant.api.get(`${BASELINES}/{baseline}/file`, atBaseline(await approve(tenant, base)));
  const upload = new Blob([await download.arrayBuffer()], { type: "application/octet-stream" });
  const other = await server.newProject();
  const send = () => other.api.post(`${BASELINES}/import`, { params: { project: other.project }, upload });
  const [imported, again] = await Promise.all([send(), send()]);
  expect(again.id).toBe(imported.id);

  bot.script({ q0: ["no"], q5: ["no"] });
  const unjudged = await runSuite(other, { cases: 8, connector: bot.connector });
  const there = await runAgain(other, unjudged, { baseline: imported.id });
  const here = await runAgain(tenant, base);
  expect(unjudged.verdict.baseline).toBeNull();
  expect(there.verdict).toEqual({ ...here.verdict, baseline: { id: imported.id, run_id: null } });
  expect(await compare(other, imported, there)).toMatchObject({ pairs: 8, broke: 1 });
  await expect(runAgain(tenant, base, { baseline: imported.id })).rejects.toMatchObject({ problem: { status: 404 } });
});
