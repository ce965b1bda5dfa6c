import { expect, test } from "vitest";
import { resultsOf, runSuite, saveSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { approve, compare, runAgain, untilDecided } from "../../src/testing/api/verdicts.ts";
import { sharedServer } from "../../src/testing/lifetimes.ts";
import { scriptedEndpoint } from "../../src/testing/mocks/scripted-endpoint.ts";

// Actions on a run in orders that nobody plans: at once, halfway through another, and after a fault.

const tenant = await (await sharedServer()).newProject();

const RUN = "/projects/{project}/runs/{run}";
const SUITE = "/projects/{project}/suites/{suite}";
const BASELINES = "/projects/{project}/baselines";
const NEVER = new Promise<string>(() => {});
const PATIENTLY = { timeout: 20_000 };

const at = (run) => ({ params: { project: tenant.project, run: run.id } });
const beginApproval = (run) => tenant.api.post(BASELINES, { ...at(run), body: { run: run.id } });
const retry = async (run) => untilStopped(tenant, await tenant.api.post(`${RUN}/retry`, at(run)));

async function cancelledApproval() {
  const bot = await scriptedEndpoint();
  const run = await runSuite(tenant, { cases: 3, concurrency: 9, connector: bot.connector });
  bot.script({ q0: [NEVER], q2: ["ok", "ok", NEVER] });
  const pending = await beginApproval(run);
  await expect.poll(async () => (await tenant.api.get(RUN, at(run))).progress.extra_attempts, PATIENTLY).toBe(5);
  await expect.poll(() => bot.calls("q2"), PATIENTLY).toBe(3);
  const cancelled = await tenant.api.post(`${RUN}/cancel`, at(run));
  bot.script({});
  return { bot, run, pending, cancelled };
}

test("cancelling an approval drops it, and leaves the run completed as it was", async () => {
  const { run, pending, cancelled } = await cancelledApproval();

  expect(cancelled).toMatchObject({ status: "completed", verdict: run.verdict, finished_at: run.finished_at });
  expect(cancelled.figures.extra_attempts.count).toBe(5);
  expect((await untilDecided(tenant, pending)).status).toBe("retired");
  await tenant.api.delete(RUN, at(run));
});

test("after a cancelled approval, a run can be scored anew and approved, and no call reuses a key", async () => {
  const { bot, run } = await cancelledApproval();

  const rescored = await untilStopped(tenant, await tenant.api.post(`${RUN}/rescore`, { ...at(run), body: {} }));
  expect(rescored).toMatchObject({ status: "completed", counts: run.counts, progress: { extra_attempts: 5 } });
  expect(await approve(tenant, run)).toMatchObject({ status: "active", cases: { reliable: 3 } });
  expect(["q0", "q1", "q2"].map(bot.calls)).toEqual([3, 0, 1]);
  expect(new Set(bot.requests.map(({ headers }) => headers["idempotency-key"])).size).toBe(bot.requests.length);
});

test("of two approvals at once one comes into force, and the attempts are made once", { repeats: 2 }, async () => {
  const bot = await scriptedEndpoint();
  const run = await runSuite(tenant, { cases: 5, connector: bot.connector });
  const answer = Promise.withResolvers<string>();
  bot.script({ q0: [answer.promise] });

  await Promise.allSettled([run, run].map(beginApproval));
  answer.resolve("ok");
  await untilStopped(tenant, run);

  const { items } = await tenant.api.get(BASELINES, { ...at(run), query: { suite: run.suite.id } });
  expect(items.filter(({ status }) => status !== "retired")).toMatchObject([{ status: "active" }]);
  expect(bot.requests).toHaveLength(5 * 4);
});

test("retry redoes the extra attempts that errored, and so settles an inconclusive run", async () => {
  const bot = await scriptedEndpoint();
  const base = await runSuite(tenant, { cases: 4, connector: bot.connector });
  await approve(tenant, base);
  bot.script({ q3: ["no", 500] });
  const run = await runAgain(tenant, base);
  bot.script({ q3: ["no"] });

  expect(run.verdict.outcome).toBe("inconclusive");
  expect((await retry(run)).verdict).toMatchObject({ outcome: "fail", confirmed: ["q3"] });
  expect(["q0", "q3"].map(bot.calls)).toEqual([0, 10]);
});

test("retrying a baseline's run makes its errored cases reliable, so that they can be confirmed later", async () => {
  const bot = await scriptedEndpoint({ q0: [500], q1: ["ok", 500] });
  const base = await runSuite(tenant, { cases: 3, connector: bot.connector });
  expect((await approve(tenant, base)).cases.reliable).toBe(1);
  bot.script({});
  await retry(base);
  bot.script({ q0: ["no"], q1: ["no"] });

  expect((await runAgain(tenant, base)).verdict.confirmed).toEqual(["q0", "q1"]);
});

test("a comparison's pages hold each case once, and follow a review", async () => {
  const bot = await scriptedEndpoint();
  const base = await runSuite(tenant, { cases: 7, connector: bot.connector });
  const baseline = await approve(tenant, base, false);
  bot.script({ q1: ["no"], q3: ["no"], q4: ["no"] });
  const { dataset } = await saveSuite(tenant, { cases: 5, connector: bot.connector });
  const place = { params: { project: tenant.project, suite: base.suite.id } };
  await tenant.api.put(SUITE, { ...place, body: { ...(await tenant.api.get(SUITE, place)), dataset } });
  const run = await runAgain(tenant, base);
  const params = { project: tenant.project, comparison: (await compare(tenant, baseline, run)).id };
  const idsOf = async (query) => {
    const page = await tenant.api.get("/projects/{project}/comparisons/{comparison}/cases", { params, query });
    return page.items.map(({ case_id }) => case_id).join();
  };

  expect([await idsOf({ limit: 4 }), await idsOf({ limit: 4, offset: 4 })]).toEqual(["q0,q1,q2,q3", "q4,q5,q6"]);
  expect(await idsOf({ group: "broke", offset: 1 })).toBe("q3,q4");
  const review = { params: { ...at(run).params, result: "1", evaluator: "ok" }, body: { status: "passed" } } as const;
  await tenant.api.put(`${RUN}/results/{result}/reviews/{evaluator}`, review);
  expect(await idsOf({ group: "broke", offset: 1 })).toBe("q4");
});

test("whatever is done to a run at once, it ends with each result once and no approval left waiting", async () => {
  const bot = await scriptedEndpoint();
  const review = (run) =>
    tenant.api.put(`${RUN}/results/{result}/reviews/{evaluator}`, {
      params: { ...at(run).params, result: "0", evaluator: "ok" },
      body: { status: "passed" },
    });
  const controls = (["cancel", "resume", "retry"] as const).map(
    (it) => (run) => tenant.api.post(`${RUN}/${it}`, at(run)),
  );
  const actions = [beginApproval, review, ...controls];

  for (const [index, first] of actions.entries()) {
    for (const second of actions.slice(index)) {
      bot.script({ q1: [500, "ok"] });
      const run = await runSuite(tenant, { cases: 3, connector: bot.connector });
      const replies = await Promise.allSettled([first, second, first, second].map((act) => act(run)));
      await tenant.api.post(`${RUN}/resume`, at(run));
      await untilStopped(tenant, run);

      expect(replies.filter((reply) => reply.status === "rejected" && reply.reason.problem?.status !== 409)).toEqual(
        [],
      );
      expect(await retry(run)).toMatchObject({ status: "completed", counts: { passed: 3 }, verdict: { exit_code: 0 } });
      expect(await resultsOf(tenant, run)).toHaveLength(3);
      const query = { suite: run.suite.id, status: "pending" } as const;
      expect((await tenant.api.get(BASELINES, { ...at(run), query })).items).toEqual([]);
    }
  }
});
