import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { endpoint, workspace } from "../../src/testing/cli/cli.ts";
import { corpusPath } from "../../src/testing/samples/corpus.ts";

function recordsOf(name: string) {
  return readFileSync(corpusPath("gsm8k", name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The published suite, aimed at an endpoint that replays one model's recorded answers. */
async function replay(model: string, onCall = (_calls: number) => {}) {
  const records = new Map(recordsOf(`${model}.jsonl`).map((record) => [record.input, record]));
  const bot = await endpoint((request) => {
    onCall(bot.requests.length);
    return { answer: records.get(request.json().input).answer };
  });
  const suite = readFileSync(corpusPath("gsm8k/suite.yaml"), "utf8").replace("http://127.0.0.1:9901", bot.url);
  const misjudged = (results) =>
    results.filter(({ input, status }) => records.get(input).is_correct !== (status === "passed"));
  return { requests: bot.requests, suite, misjudged };
}

const cases = () => readFileSync(corpusPath("gsm8k/cases.jsonl"), "utf8");

test("two models score as published, in one call a case, and compare alike in any order of the cases", async () => {
  const folder = workspace();
  const reversed = cases().trim().split("\n").reverse().join("\n");
  for (const [model, passed, lines] of [
    ["175b_verification", 742, cases()],
    ["175b_finetuning", 458, reversed],
  ] as const) {
    const { suite, requests, misjudged } = await replay(model);
    folder.write({ "suite.yaml": suite, "cases.jsonl": lines });
    expect((await folder.run("run suite.yaml --output report.json")).code).toBe(1);
    const { run, results } = folder.json("report.json");
    expect(run.counts).toEqual({ total: 1319, passed, failed: 1319 - passed, errored: 0, unscored: 0 });
    expect(results).toHaveLength(1319);
    expect(misjudged(results)).toEqual([]);
    expect(requests).toHaveLength(1319);
  }
  await folder.run("compare 1 2 --output comparison.json");
  expect(folder.json("comparison.json")).toMatchObject({ pairs: 1319, broke: 360, fixed: 76 });
});

test("as the variants of an experiment, the two models give 742 and 458, and only the first is best", async () => {
  const models = ["175b_verification", "175b_finetuning"];
  const suites = await Promise.all(models.map(async (model) => parse((await replay(model)).suite)));
  const variants = models.map((name, index) => ({ name, connector: suites[index].connector }));
  const folder = workspace({ "suite.yaml": { ...suites[0], variants }, "cases.jsonl": cases() });
  expect(await folder.run("experiment suite.yaml --output experiment.json")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("175b_verification is best"),
  });
  expect(folder.json("experiment.json")).toMatchObject({
    variants: [742, 458].map((passed, index) => ({ name: models[index], counts: { passed } })),
    best: [models[0]],
    disagreements: 360 + 76,
  });
});

test("killed halfway and resumed, a run gives the same counts", async () => {
  const { suite, requests, misjudged } = await replay("175b_verification", (calls) => {
    if (calls === 660) command.process.kill("SIGKILL");
  });
  const folder = workspace({ "suite.yaml": suite, "cases.jsonl": cases() });
  const command = folder.start("run suite.yaml");
  expect((await command.ended).code).toBeNull();
  expect((await folder.run("resume --output report.json")).code).toBe(1);
  const { run, results } = folder.json("report.json");
  expect(run.counts).toMatchObject({ total: 1319, passed: 742, errored: 0 });
  expect(misjudged(results)).toEqual([]);
  expect(requests.length).toBeLessThanOrEqual(1319 + run.concurrency);
});
