import { expect, onTestFinished, test } from "vitest";
import { suiteFiles, workspace, workspaceOnServer } from "../../src/testing/cli/cli.ts";
import { startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";
import { scriptedEndpoint } from "../../src/testing/mocks/scripted-endpoint.ts";

test("changed evaluators give no verdict until the baseline is scored anew and approved", async () => {
  const bot = await scriptedEndpoint({ "question 1": ["no"] });
  const folder = workspace(suiteFiles(bot.url, 4));
  await folder.run("run suite.yaml");
  await folder.run("approve 1");
  folder.write(suiteFiles(bot.url, 4, { evaluators: [{ id: "says_k", type: "contains", config: { values: ["k"] } }] }));
  expect(await folder.run("run suite.yaml")).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('evaluator "says_k" is new'),
    stderr: expect.stringMatching(/plumbline rescore run_\w+ bot --approve/),
  });

  bot.script({ "question 1": ["no"] });
  expect(await folder.run("rescore 1 bot --approve")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Run 3 is now the baseline"),
    stderr: expect.stringContaining("16 stored answers anew makes no calls"),
  });
  expect(bot.calls("question 2")).toBe(0);
  bot.script({ "question 1": ["no"], "question 2": ["no"] });
  expect((await folder.run("run suite.yaml --output r.json")).code).toBe(1);
  expect(folder.json("r.json").verdict.confirmed).toEqual(["q2"]);
});

test("an approval whose extra attempts all error is not made, until they are retried", async () => {
  const bot = await scriptedEndpoint({ "question 1": ["ok", 500], "question 2": ["ok", 500] });
  const folder = workspace(suiteFiles(bot.url, 2));
  await folder.run("run suite.yaml");
  expect(await folder.run("approve 1")).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/not approved.*plumbline retry/),
  });
  bot.script({});
  expect(await folder.run("retry 1")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Watching 4 of 4 checks"),
  });
});

test("a judged baseline holds in a fresh store, with the endpoint and the judge at other addresses", async () => {
  const job = async (script: Parameters<typeof scriptedEndpoint>[0], open = workspace) => {
    const judge = await startFakeJudge(({ body }) => (JSON.stringify(body).includes("rubbish") ? "1" : "9"));
    onTestFinished(judge.close);
    const evaluators = [{ id: "rated", type: "custom", eval_prompt: "Rate from 0 to 10: {prompt} {response}" }];
    return open(suiteFiles((await scriptedEndpoint(script)).url, 3, { judge: judge.definition(), evaluators }));
  };
  const laptop = await job({}, workspaceOnServer);
  await laptop.run("run suite.yaml");
  await laptop.run("approve latest --output baseline.json");
  const ci = await job({ "question 3": ["rubbish"] });
  ci.write({ "baseline.json": laptop.read("baseline.json") });

  expect((await ci.run("run suite.yaml --baseline baseline.json --output r.json")).code).toBe(1);
  expect(ci.json("r.json").verdict).toMatchObject({ confirmed: ["q3"], groups: { still_passing: 2 } });
  expect((await ci.run("compare baseline.json latest")).stdout).toContain("1 CASE BROKE, CONFIRMED");
});

test("against a baseline, errors exit 3, a failed critical case exits 1, and a bad file exits 2 with no call", async () => {
  const bot = await scriptedEndpoint();
  const folder = await workspaceOnServer(suiteFiles(bot.url, 0));
  folder.write({ "cases.csv": "id,input,critical\na,a,true\nb,b,\nc,c,false" });
  await folder.run("run suite.yaml");
  await folder.run("approve 1 --output baseline.json");
  const gate = "run suite.yaml --baseline baseline.json --output r.json";

  bot.script({ b: [500] });
  expect((await folder.run(gate)).code).toBe(3);
  bot.script({ a: ["no", "ok"], b: [500] });
  expect((await folder.run(gate)).code).toBe(1);
  expect(folder.json("r.json").verdict).toMatchObject({ critical_failed: ["a"], confirmed: [] });

  bot.script({});
  folder.write({ "baseline.json": folder.read("baseline.json").slice(0, -30) });
  expect(await folder.run(gate)).toMatchObject({ code: 2, stderr: expect.stringMatching(/baseline\.json.*damaged/) });
  expect(bot.calls("a")).toBe(0);
});
