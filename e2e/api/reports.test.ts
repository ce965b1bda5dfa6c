import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import type { ReportFormat } from "../../src/core/contracts/comparison.ts";
import { unguardFormula } from "../../src/core/datasets/cells/formula-guard.ts";
import { runSuite, startSuite } from "../../src/testing/api/runs.ts";
import { approve, compare, runAgain } from "../../src/testing/api/verdicts.ts";
import { sharedServer } from "../../src/testing/lifetimes.ts";
import { scriptedEndpoint } from "../../src/testing/mocks/scripted-endpoint.ts";
import { AWKWARD_TEXTS, runAwkwardTexts } from "../../src/testing/samples/awkward-texts.ts";

async function report({ id }: { id: string }, format: ReportFormat) {
  const request = { params: { project: tenant.project, run: id }, query: { format } };
  return (await tenant.api.get("/projects/{project}/runs/{run}/report", request)).text();
}

const rowsOf = (csv: string) => parse<Record<string, string>>(csv, { columns: true });

const server = await sharedServer();
const tenant = await server.newProject();

test("answers stay text in JSON, CSV and Markdown, for a run and for a comparison", async () => {
  const { base, candidate } = await runAwkwardTexts(tenant);
  const params = { project: tenant.project, comparison: (await compare(tenant, base, candidate)).id };
  const compared = async (format: "csv" | "md") =>
    (await tenant.api.get("/projects/{project}/comparisons/{comparison}/report", { params, query: { format } })).text();

  const { results } = JSON.parse(await report(candidate, "json"));
  expect(results.map((result) => result.actual_output)).toEqual(AWKWARD_TEXTS);
  for (const [csv, column] of [
    [await report(candidate, "csv"), "actual_output"],
    [await compared("csv"), "candidate.actual_output"],
  ]) {
    expect(rowsOf(csv).map((row) => unguardFormula(row[column]))).toEqual(AWKWARD_TEXTS);
    expect(rowsOf(csv).flatMap(Object.values)).not.toContainEqual(expect.stringMatching(/^[=+@-]/));
  }
  for (const markdown of [await report(candidate, "md"), await compared("md")]) {
    const outsideCode = markdown.replace(/^(`{3,})text\n[\s\S]*?\n\1$/gm, "").replace(/\\./g, "");
    expect(outsideCode).not.toMatch(/<(?! |\/?(details|summary)>)|\]\(|@\w|`/);
    expect(markdown).toContain("<b>bold</b>");
  }
});

test("a mean comes with how many results were scored, and errors are not failures", async () => {
  const bot = await scriptedEndpoint({ q2: ["no"], q3: [500], q4: [404] });
  const run = await runSuite(tenant, { cases: 5, connector: bot.connector, gate: { min_pass_rate: 0.5 } });

  expect(JSON.parse(await report(run, "json"))).toMatchObject({
    run: {
      counts: { total: 5, passed: 2, failed: 1, errored: 2 },
      evaluators: [{ scored: 3, mean: expect.closeTo(2 / 3) }],
    },
    verdict: { outcome: "invalid", confirmed: [] },
  });
  expect(await report(run, "md")).toContain("0.67, 3 of 5 scored");
  expect(await report(run, "html")).toContain("0.67, 3 of 5 scored");
  expect(await report(run, "xml")).toContain('tests="5" failures="1" errors="2"');
  expect(rowsOf(await report(run, "csv")).map((row) => row["ok.value"])).toEqual(["1", "1", "0", "", ""]);
});

test("the report of an unfinished run cannot be taken for a pass", async () => {
  const bot = await scriptedEndpoint({ q1: [new Promise(() => {})] });
  const run = await startSuite(tenant, { cases: 2, connector: bot.connector });
  await tenant.api.post("/projects/{project}/runs/{run}/cancel", { params: { project: tenant.project, run: run.id } });

  expect(JSON.parse(await report(run, "json")).verdict).toMatchObject({ outcome: "invalid", exit_code: 3 });
  expect(await report(run, "xml")).toContain('errors="1"');
  expect(await report(run, "md")).toContain("No verdict");
});

test("the Markdown of many long failures fits a comment on a pull request", async () => {
  const bot = await scriptedEndpoint();
  const cases = Array.from({ length: 12 }, (_, n) => ({ input: `${n} ${"問".repeat(3_000)}` }));
  bot.script(Object.fromEntries(cases.map(({ input }) => [input, [`ok ${input}`]])));
  const base = await runSuite(tenant, { cases, connector: bot.connector });
  await approve(tenant, base, false);
  bot.script(Object.fromEntries(cases.map(({ input }) => [input, ["答\n".repeat(3_000)]])));
  const markdown = await report(await runAgain(tenant, base), "md");

  expect(Buffer.byteLength(markdown)).toBeLessThan(65_536);
  expect(markdown).toMatch(/^## ❌ Failed/);
  expect(markdown.match(/^```/gm).length % 2).toBe(0);
});
