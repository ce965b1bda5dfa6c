import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { startAssistant } from "../../examples/assistant/server.ts";
import { CONNECTOR_KINDS } from "../../src/core/contracts/constants.ts";
import { PACKAGE_FILES } from "../../src/host/package-files.ts";
import { editable, saveConnector, tryConnector } from "../../src/testing/api/connectors.ts";
import { resultsOf, runSuite, startSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { suiteFiles, workspace } from "../../src/testing/cli/cli.ts";
import { SYSTEMS } from "../../src/testing/kinds/index.ts";
import { judgeForFile, mockForTest, serverForFile } from "../../src/testing/lifetimes.ts";

// This server may call nothing on loopback, as a hosted one may call nothing in a team's network.
const server = await serverForFile({ allowNetwork: [] });
const judge = await judgeForFile(() => '{"reason":"Fine.","correct":true,"score":1}');

const RELAYS = "/projects/{project}/relays";

async function startRelay({ apiKey }, ...allow) {
  const relay = workspace().start(["relay", "--url", server.url, "--name", "office", "--allow", ...allow], {
    PLUMBLINE_API_KEY: apiKey,
  });
  await relay.printed(/is connected to/);
  return relay;
}

const testJudge = ({ api, project }, more) =>
  api.post("/projects/{project}/judges/test", {
    params: { project },
    body: { definition: { ...judge.definition(), ...more } },
  });

test("a relay calls a judge for its own project alone, until it is deleted", async () => {
  const [ours, theirs] = [await server.newProject(), await server.newProject()];
  const params = { project: ours.project };
  const relay = await startRelay(ours, judge.url);
  expect((await ours.api.get(RELAYS, { params })).items).toMatchObject([
    { name: "office", connected: true, allow: [new URL(judge.url).origin] },
  ]);
  expect(await testJudge(ours, { relay: "office" })).toMatchObject({ ok: true });
  judge.requests.length = 0;
  expect((await testJudge(ours, {})).error.code).toBe("address_not_allowed");
  expect((await testJudge(theirs, { relay: "office" })).error.code).toBe("relay_offline");
  expect(judge.requests).toEqual([]);

  await ours.api.delete(`${RELAYS}/{relay}`, { params: { ...params, relay: "office" } });
  expect(await relay.ended).toMatchObject({ code: 2, stderr: expect.stringContaining("deleted") });
});

test("the example, and a quick eval, reach the demo assistant through a relay", async () => {
  const [tenant, assistant] = await Promise.all([server.newProject(), startAssistant({ port: 0 })]);
  onTestFinished(() => assistant.close());
  await startRelay(tenant, assistant.url);
  const environment = { PLUMBLINE_URL: server.url, PLUMBLINE_API_KEY: tenant.apiKey, ASSISTANT_URL: assistant.url };
  const ending = await workspace().run(["run", join(PACKAGE_FILES.examples, "relay")], environment);
  expect(ending).toMatchObject({ code: 0, stdout: expect.stringContaining("PASSED") });

  const quick = ["quick", `${assistant.url}/chat`, "--relay", "office", "--question", "How long do refunds take?"];
  const { code, stdout, stderr } = await workspace().run(quick, environment);
  expect([code, stdout], stderr).toEqual([0, expect.stringContaining("PASSED")]);
});

test("a relay carries conversations of every kind, with their steps", async () => {
  const tenant = await server.newProject();
  const login = await mockForTest(() => ({ token: "a-token-0123" }));
  const systems = await Promise.all(
    CONNECTOR_KINDS.map((kind) => SYSTEMS[kind](async ({ input }) => ({ answer: `ok ${input}` }))),
  );
  for (const { close } of systems) onTestFinished(close);
  await startRelay(tenant, login.url, ...systems.map(({ connector }) => new URL(connector.url).origin));
  const steps = { login: { url: login.url }, headers: [{ name: "X-Token", value: "{{login.token}}" }] };
  for (const { connector } of systems) {
    const cases = [{ turns: ["one", "two"] }];
    const run = await runSuite(tenant, { connector: { ...connector, ...steps, relay: "office" }, cases });
    expect(await resultsOf(tenant, run), connector.url).toMatchObject([{ actual_output: "ok two" }]);
  }
  expect(login.requests).toHaveLength(1);
});

test("a relay calls only what it allows, follows no redirect, and gets no secret that was not typed for it", async () => {
  const tenant = await server.newProject();
  const other = await mockForTest();
  const endpoint = await mockForTest(({ path }) =>
    path === "/moved"
      ? new Response(null, { status: 307, headers: { location: other.url } })
      : new Response(gzipSync('{"answer": "Grüße"}'), { headers: { "content-encoding": "gzip" } }),
  );
  await startRelay(tenant, endpoint.url);
  const through = (url) => tryConnector(tenant, { url, relay: "office" });
  expect((await through(endpoint.url)).answer.actual_output).toBe("Grüße");
  expect((await through(`${endpoint.url}/moved`)).error.code).toBe("redirect");
  expect((await through(other.url)).error).toMatchObject({
    code: "address_not_allowed",
    message: expect.stringContaining("--allow"),
  });
  expect(other.requests).toEqual([]);

  const saved = await saveConnector(tenant, {
    url: endpoint.url,
    headers: [{ name: "X-Key", value: "k", secret: true }],
  });
  const { name, description, ...stored } = editable(saved);
  await expect(tryConnector(tenant, { ...stored, relay: "office" }, { connector_id: saved.id })).rejects.toMatchObject({
    problem: { code: "secret_required" },
  });
  await expect(
    startSuite(tenant, { connector: { url: endpoint.url, relay: "ofice" }, cases: 1 }),
  ).rejects.toMatchObject({
    problem: { code: "relay_unknown" },
  });
});

test("a run whose relay is killed waits, says why, and goes on, repeating only open calls", async () => {
  const tenant = await server.newProject();
  const midway = Promise.withResolvers();
  const endpoint = await mockForTest(async () => {
    if (endpoint.requests.length === 20) midway.resolve();
    return sleep(30, { answer: "ok" });
  });
  const relay = await startRelay(tenant, endpoint.url);
  const connector = { url: endpoint.url, relay: "office", max_retries: 0, response: { actual_output: "answer" } };
  const run = await startSuite(tenant, { connector, cases: 60, concurrency: 4 });
  await midway.promise;
  relay.process.kill("SIGKILL");
  const read = () =>
    tenant.api.get("/projects/{project}/runs/{run}", { params: { project: tenant.project, run: run.id } });
  await expect.poll(read, { timeout: 30_000 }).toMatchObject({ status: "running", waiting: { code: "relay_offline" } });
  await startRelay(tenant, endpoint.url);
  expect(await untilStopped(tenant, run)).toMatchObject({ status: "completed", counts: { passed: 60 } });
  expect(endpoint.requests.length).toBeLessThanOrEqual(64);
  expect(new Set(endpoint.requests.map(({ headers }) => headers["idempotency-key"])).size).toBe(60);
});

test("run --relay tests this machine's own endpoint and judge, and approve makes its extra attempts so too", async () => {
  const { api, project, apiKey } = await server.newProject();
  const endpoint = await mockForTest();
  const connector = {
    url: endpoint.url,
    headers: [{ name: "X-Key", value: "a-key-0123", secret: true }],
    response: { actual_output: "answer" },
  };
  const evaluators = [{ id: "judged", type: "custom", eval_prompt: "Score from 0 to 1: {{actual_output}}" }];
  const folder = workspace(suiteFiles(endpoint.url, 3, { connector, judge: judge.definition(), evaluators }));
  const run = (args) => folder.run(`${args} --url ${server.url} --relay`, { PLUMBLINE_API_KEY: apiKey });
  expect(await run("run suite.yaml")).toMatchObject({ code: 0 });
  expect(endpoint.requests.map(({ headers }) => headers["x-key"])).toEqual(Array(3).fill("a-key-0123"));
  expect(await run("approve latest")).toMatchObject({ code: 0 });
  expect(endpoint.requests.length).toBeGreaterThan(3);
  expect((await api.get(RELAYS, { params: { project } })).items).toEqual([]);
  expect(JSON.stringify(await api.get("/projects/{project}/suites", { params: { project } }))).not.toContain('"relay"');
});
