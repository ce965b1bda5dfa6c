import { expect, onTestFinished, test } from "vitest";
import { endpoint, suiteFiles, workspace } from "../../src/testing/cli/cli.ts";
import { sharedServer } from "../../src/testing/lifetimes.ts";
import { startTestServer } from "../../src/testing/server/server.ts";

async function systemThatFails(...inputs: string[]) {
  const failing = new Set(inputs);
  return { failing, ...(await endpoint((request) => ({ answer: failing.has(request.json().input) ? "no" : "ok" }))) };
}

test("a baseline file lets a job with no store accept old failures and name the case that broke", async () => {
  const bot = await systemThatFails("question 1");
  const folder = workspace(suiteFiles(bot.url, 5));
  expect((await folder.run("run suite.yaml")).code).toBe(1);
  const approval = await folder.run("approve 1 --output baseline.json");
  expect(approval).toMatchObject({ code: 0, stdout: expect.stringContaining("Watching 9 of 10 checks") });
  expect(bot.requests).toHaveLength(5 * 4);
  expect((await folder.run("run suite.yaml --data job-1 --baseline baseline.json")).code).toBe(0);

  bot.failing.add("question 4");
  const { code, stdout } = await folder.run("run suite.yaml --data job-2 --baseline baseline.json --output r.json");
  expect(code).toBe(1);
  expect(folder.json("r.json").verdict.confirmed).toEqual(["q4"]);
  expect(stdout).toContain("failed q4");
  expect(stdout).not.toContain("failed q1");
  expect((await folder.run("compare baseline.json 1 --data job-2")).stdout).toContain("1 broke");

  const before = folder.read("baseline.json").split("\n");
  expect((await folder.run("approve 1 --data job-2 --case q4 --baseline baseline.json")).code).toBe(0);
  const changed = folder
    .read("baseline.json")
    .split("\n")
    .filter((line) => !before.includes(line));
  expect(changed).toEqual([expect.stringContaining("approved_at"), expect.stringContaining('"id":"q4"')]);
  expect((await folder.run("run suite.yaml --data job-2 --baseline baseline.json")).code).toBe(0);
  expect(await folder.run("run suite.yaml --baseline r.json")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("r.json"),
  });
});

test("the same commands work against a server, with the key's own project", async () => {
  const server = await sharedServer();
  const { apiKey, project } = await server.newProject();
  const bot = await systemThatFails("question 1");
  const folder = workspace(suiteFiles(bot.url, 4));
  const remote = (command: string, key = apiKey) =>
    folder.run(`${command} --url ${server.url}`, { PLUMBLINE_API_KEY: key });

  expect((await remote(`run suite.yaml --project ${project} --output base.json`)).code).toBe(1);
  expect((await remote("approve latest --no-extra-attempts")).code).toBe(0);
  bot.failing.delete("question 1");
  bot.failing.add("question 2");
  expect(await remote("run suite.yaml")).toMatchObject({ code: 1, stdout: expect.stringContaining("INCONCLUSIVE") });
  expect((await remote(`compare ${folder.json("base.json").run.id} 2 --output c.json`)).code).toBe(0);
  expect(folder.json("c.json")).toMatchObject({ pairs: 4, broke: 1, fixed: 1, p_value: 1 });
  expect(bot.requests).toHaveLength(8);

  expect(await remote("compare 1 9")).toMatchObject({ code: 2, stderr: expect.stringContaining('no run "9"') });
  expect(await remote("resume --project other")).toMatchObject({ code: 2, stderr: expect.stringContaining(project) });
  expect((await remote("resume", "wrong")).code).toBe(2);
});

test("a command waits out a restart of its server", async () => {
  const server = await startTestServer();
  onTestFinished(server.stop);
  const restarted = Promise.withResolvers<object>();
  const folder = workspace(suiteFiles((await endpoint(() => restarted.promise)).url, 2));
  const command = folder.start(`run suite.yaml --url ${server.url}`, {
    PLUMBLINE_API_KEY: (await server.newProject()).apiKey,
  });
  await command.printed(/Run 1 of/);
  await server.restart();
  restarted.resolve({ answer: "ok" });
  expect(await command.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("2 of 2 passed") });
});
