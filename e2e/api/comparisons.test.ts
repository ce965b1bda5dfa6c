import { expect, test } from "vitest";
import { runSuite } from "../../src/testing/api/runs.ts";
import { approve, compare, runAgain } from "../../src/testing/api/verdicts.ts";
import { sharedServer } from "../../src/testing/lifetimes.ts";
import { scriptedEndpoint } from "../../src/testing/mocks/scripted-endpoint.ts";

const RUN = "/projects/{project}/runs/{run}";
const named = (...ids: string[]) => ids.map((id) => ({ id, input: id }));

function casesOf({ id }: { id: string }, query: object = {}) {
  const params = { project: tenant.project, comparison: id };
  return tenant.api.get("/projects/{project}/comparisons/{comparison}/cases", { params, query });
}

const server = await sharedServer();
const tenant = await server.newProject();

test("cases pair by id and content, and each lands in one group with both of its answers", async () => {
  const bot = await scriptedEndpoint({ mended: ["no"], bad: ["no"], shaky: ["ok", "no", "ok"] });
  const shared = named("good", "bad", "worse", "mended", "shaky", "down");
  const suite = { connector: bot.connector, repeats: 3 };
  const base = await runSuite(tenant, { ...suite, cases: [...shared, ...named("edited", "removed")] });
  bot.script({ bad: ["no"], worse: ["never"], down: [500] });
  const cases = [...named("added"), { id: "edited", input: "reworded" }, ...shared.toReversed()];
  const comparison = await compare(tenant, base, await runSuite(tenant, { ...suite, cases }));

  expect(comparison).toMatchObject({ pairs: 5, broke: 1, fixed: 1, direction: "no_clear_change" });
  const { items } = await casesOf(comparison);
  expect(Object.fromEntries(items.map((item) => [item.case_id, item.not_comparable ?? item.group]))).toEqual({
    good: "still_passing",
    bad: "still_failing",
    worse: "broke",
    mended: "fixed",
    shaky: "flaky",
    down: "errored",
    added: "added",
    edited: "edited",
    removed: "removed",
  });
  expect(await casesOf(comparison, { group: "broke" })).toMatchObject({
    total: 1,
    items: [{ input: "worse", base: { actual_output: "ok" }, candidate: { actual_output: "never", failures: 3 } }],
  });
  expect((await casesOf(comparison, { search: "MEND" })).items).toMatchObject([{ case_id: "mended" }]);
  const first = await casesOf(comparison, { limit: 5 });
  expect([...first.items, ...(await casesOf(comparison, { cursor: first.next_cursor })).items]).toEqual(items);
});

test("the reference table of 10 broken and 2 fixed in 100 gives its p-value and interval, by tag too", async () => {
  const failing = (from: number, to: number) =>
    Object.fromEntries(Array.from({ length: to - from }, (_, n) => [`q${from + n}`, ["no"]]));
  const cases = Array.from({ length: 100 }, (_, n) => ({ id: `q${n}`, input: `q${n}`, tags: [n < 10 ? "a" : "b"] }));
  const bot = await scriptedEndpoint(failing(10, 12));
  const base = await runSuite(tenant, { cases, concurrency: 25, connector: bot.connector });
  bot.script(failing(0, 10));
  const candidate = await runAgain(tenant, base);
  const comparison = await compare(tenant, base, candidate);

  expect(comparison).toMatchObject({
    p_value: expect.closeTo(0.038574, 6),
    pass_rate: { low: expect.closeTo(-0.15804, 6), high: expect.closeTo(-0.014296, 6) },
    tags: [
      { tag: "b", broke: 0, fixed: 2, pass_rate: { significant: false } },
      { tag: "a", broke: 10, fixed: 0, pass_rate: { significant: true } },
    ],
  });
  expect((await compare(tenant, base, candidate)).id).toBe(comparison.id);
  expect(await compare(tenant, candidate, base)).toMatchObject({ broke: 2, fixed: 10 });
  expect((await casesOf(comparison, { tag: "b", group: "fixed" })).total).toBe(2);
});

test("a comparison says what changed between the runs, and shows no secret", async () => {
  const { connector, url } = await scriptedEndpoint();
  const headers = [{ name: "X-Key", value: "hush-0123456789", secret: true }];
  const base = await runSuite(tenant, { cases: 2, connector });
  const other = await runSuite(tenant, {
    cases: 3,
    connector: { ...connector, url: `${url}/v2`, headers },
    evaluators: [{ id: "ok", type: "contains", config: { values: ["o"] } }],
  });
  const comparison = await compare(tenant, base, await runAgain(tenant, other, { labels: { commit: "4f2a" } }));

  expect(comparison.differences).toEqual(
    expect.arrayContaining([
      { kind: "label", name: "commit", base: null, candidate: "4f2a" },
      { kind: "connector", name: "url", base: url, candidate: `${url}/v2` },
      { kind: "dataset", name: "cases", base: "2", candidate: "3" },
      { kind: "evaluator", name: "ok.config.values", base: '["ok"]', candidate: '["o"]' },
    ]),
  );
  expect(comparison.warnings[0]).toContain("scored differently");
  expect(JSON.stringify(comparison)).not.toContain("hush");
});

test("a case's history and the suite's trend follow its runs", async () => {
  const bot = await scriptedEndpoint();
  const base = await runSuite(tenant, { cases: 3, connector: bot.connector });
  await approve(tenant, base);
  bot.script({ q1: ["no", "ok"] });
  await runAgain(tenant, base);
  await runAgain(tenant, base, { cases: ["q0"] });
  bot.script({ q1: ["no"] });
  await runAgain(tenant, base);
  const { project } = tenant;
  const history = (case_id: string) =>
    tenant.api.get(`${RUN}/case-history`, { params: { project, run: base.id }, query: { case_id } });

  expect((await history("q1")).items.map(({ status, flaky, attempts }) => [status, flaky, attempts.length])).toEqual([
    ["failed", false, 10],
    [null, false, 0],
    ["failed", true, 2],
    ["passed", false, 4],
  ]);
  await expect(history("nobody")).rejects.toMatchObject({ problem: { status: 404 } });
  const { items } = await tenant.api.get("/projects/{project}/overview", { params: { project } });
  const suite = items.find(({ id }) => id === base.suite.id);
  expect(suite.baseline_run_id).toBe(base.id);
  expect(suite.trend.map(({ outcome }) => outcome)).toEqual(["pass", "pass", "fail"]);
});
