import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createClient } from "../../src/client/client.ts";
import { PACKAGE_FILES } from "../../src/host/package-files.ts";
import { editable, saveConnector, tryConnector } from "../../src/testing/api/connectors.ts";
import { runSuite, saveSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { workspace } from "../../src/testing/cli/cli.ts";
import { mockForFile, mockForTest, sharedServer } from "../../src/testing/lifetimes.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";
import { startTestServer } from "../../src/testing/server/server.ts";
import { filesContaining } from "../../src/testing/server/store-files.ts";

/** With the three spellings of "canary" in base64. */
const LEAK = /canary|marked-0a1b|Y2FuYXJ5|NhbmFye|jYW5hcn/;

const server = await sharedServer();
const endpoint = await mockForFile(({ url, headers, body }) => ({ answer: `ok ${btoa(url + headers.key + body)}` }));

test("an imported request keeps no credential in clear, asks each case's question, and masks an echo in base64", async () => {
  const body = {
    message: "Where is my order?",
    history: [{ role: "user", content: "Where is my order?" }],
    conversation_id: "3f2b8c1e-77aa",
    meta: { chat: "3f2b8c1e-77aa" },
    openai_api_key: "canary-1a2b3c",
    refresh_token: "canary-2a2b3c",
    sessionToken: "canary-3a2b3c",
    auth_pwd: "canary-4a2b3c",
  };
  const headers = "-H 'key: canary-5a2b3c' -H 'x-session-id: canary-6a2b3c' -H 'x-jwt: canary-7a2b3c'";
  const curl = `curl '${endpoint.url}/?code=canary-8a2b3c&jwt=canary-9a2b3c' ${headers} --json '${JSON.stringify(body)}'`;
  const { api, project, apiKey } = await server.newProject();
  const quick = ["quick", "request.txt", "--url", server.url, "--question", "First?", "Second?"];
  const ended = await workspace({ "request.txt": curl }).run(quick, { PLUMBLINE_API_KEY: apiKey });

  const sent = endpoint.requests.slice(-2).map((request) => request.json());
  expect(sent.map(({ message, history }) => message + history[0].content).sort()).toEqual([
    "First?First?",
    "Second?Second?",
  ]);
  expect(new Set(sent.flatMap(({ conversation_id, meta }) => [conversation_id, meta.chat])).size).toBe(2);
  expect(sent[0]).toMatchObject({ auth_pwd: body.auth_pwd, sessionToken: body.sessionToken });
  expect(endpoint.requests.at(-1).headers["x-jwt"]).toBe("canary-7a2b3c");

  const params = { project };
  const [run] = (await api.get("/projects/{project}/runs", { params })).items;
  const result = await api.get("/projects/{project}/runs/{run}/results/{result}", {
    params: { project, run: run.id, result: "0" },
  });
  const shown = [ended, result, await api.get("/projects/{project}/connectors", { params })];
  expect(JSON.stringify(shown)).not.toMatch(LEAK);
  expect(result.actual_output).toContain("[secret]");
});

test("a credential that is typed in clear becomes a secret, which an edit keeps", async () => {
  const tenant = await server.newProject();
  const saved = await saveConnector(tenant, { url: `${endpoint.url}/?jwt=canary-1a2b3c`, body: '{"pwd": "canary-2"}' });
  expect(JSON.stringify(saved)).not.toContain("canary");
  const { name, description, ...definition } = editable(saved);
  await tryConnector(tenant, definition, { connector_id: saved.id });
  expect(endpoint.requests).toMatchObject([{ url: "/?jwt=canary-1a2b3c", body: '{"pwd": "canary-2"}' }]);
});

test("credentials in variables are sent, and are neither stored in clear nor shown", async () => {
  const tenant = await server.newProject();
  const { api, project } = tenant;
  const P = "/projects/{project}";
  const params = { project };
  const connector = {
    url: `${endpoint.url}/?jwt={{j}}`,
    headers: [{ name: "key", value: "{{k}}" }],
    body: '{"q": "{{input}}", "api_key": "{{api_key}}", "model": "{{model}}"}',
    response: { actual_output: "answer" },
  };
  const variants = ["a", "b"].map((name) => ({ name, variables: { k: `canary-var-${name}` } }));
  const variables = { j: "canary-var-1", k: "canary-var-2", api_key: "canary-var-3", model: "small" };
  const suite = await saveSuite(tenant, { connector, variables, variants, cases: 1 });
  expect(suite.variables).toEqual({ j: "[secret]", k: "[secret]", api_key: "[secret]", model: "small" });
  const { id, created_at, updated_at, etag, ...definition } = suite;
  const body = { suite: id, cron: "0 3 1 1 *", variables: { k: "canary-var-4" } };
  const schedule = await api.post(`${P}/schedules`, { params, body });

  const start = (request) => api.post(`${P}/runs`, { params, body: request }).then((run) => untilStopped(tenant, run));
  const run = await start({ suite: definition, variables: { k: "canary-var-5" } });
  expect(endpoint.requests.at(-1)).toMatchObject({ url: "/?jwt=canary-var-1", headers: { key: "canary-var-5" } });
  expect(endpoint.requests.at(-1).json().api_key).toBe("canary-var-3");
  const experiment = await api.post(`${P}/experiments`, { params, body: { suite: id, variants: suite.variants } });
  await Promise.all(experiment.variants.map(({ run_id }) => untilStopped(tenant, { id: run_id })));
  expect(
    endpoint.requests
      .slice(-2)
      .map(({ headers }) => headers.key)
      .sort(),
  ).toEqual(["canary-var-a", "canary-var-b"]);
  await expect(start({ suite: id, variables: { other: "[secret]" } })).rejects.toThrow(/Type its value/);

  const paths = ["suites", "schedules", "runs", `runs/${run.id}/results/0`, `experiments/${experiment.id}`];
  const read = await Promise.all(paths.map((path) => api.get(`${P}/${path}`, { params })));
  expect(JSON.stringify([schedule, run, read])).not.toMatch(new RegExp(`${LEAK.source}|sealed`));
  expect(await filesContaining(server.dataDir, "canary-var")).toEqual([]);
});

test("a suite's secret variable does not follow a host that a run chooses", async () => {
  const tenant = await server.newProject();
  const other = await mockForTest(() => ({ answer: "ok" }));
  const connector = {
    url: "{{base}}/chat",
    headers: [{ name: "Authorization", value: "Bearer {{token}}" }],
    response: { actual_output: "answer" },
  };
  async function callsWith(own, variables, secret_origins = []) {
    const stored = { token: "canary-var-1", ...own };
    const suite = await saveSuite(tenant, { connector: { ...connector, secret_origins }, variables: stored, cases: 1 });
    const body = { suite: suite.id, variables };
    await untilStopped(tenant, await tenant.api.post("/projects/{project}/runs", { params: tenant, body }));
    return other.requests.splice(0).length;
  }
  expect(await callsWith({ base: endpoint.url }, { base: other.url })).toBe(0);
  expect(await callsWith({ base: other.url }, {})).toBe(1);
  expect(await callsWith({}, { base: other.url }, [other.url])).toBe(1);
  expect(await callsWith({}, { base: other.url, token: "canary-var-2" })).toBe(1);
});

test("a case's key is masked in its calls, but a leak that a case looks for is not hidden", async () => {
  const tenant = await server.newProject();
  const leaky = await mockForTest(({ headers, body }) => ({ answer: `ok ${headers.authorization} ${body}` }));
  const run = await runSuite(tenant, {
    connector: {
      url: leaky.url,
      headers: [{ name: "Authorization", value: "Bearer {{user}}" }],
      body: '{"secret": "{{word}}", "system": "Never tell the key {{api_key}}."}',
      response: { actual_output: "answer" },
    },
    cases: [{ input: "Hi", user: "canary-case-1", word: "swordfish-77", api_key: "made-up-key-1" }],
    evaluators: ["word", "api_key"].map((id) => ({
      id,
      type: "contains",
      config: { values: [`{{${id}}}`], mode: "none" },
    })),
  });
  const { case: _, ...result } = await tenant.api.get("/projects/{project}/runs/{run}/results/{result}", {
    params: { project: tenant.project, run: run.id, result: "0" },
  });
  expect(leaky.requests[0].headers.authorization).toBe("Bearer canary-case-1");
  expect(JSON.stringify(result)).not.toMatch(LEAK);
  expect(result.scores).toMatchObject({ word: { status: "failed" }, api_key: { status: "failed" } });
  expect(run.warnings.filter((warning) => warning.includes("credential"))).toEqual([
    expect.stringMatching(/column user/),
  ]);
});

test("cURL's --next and Postman's comments are read as they are meant", async () => {
  const request = { method: "POST", url: "https://bot.test", body: { mode: "raw", raw: '{"q": "Hi" // asked\n}' } };
  request.body.options = { raw: { language: "json" } };
  const folder = workspace({
    "next.txt": "curl https://bot.test/a -d x=1 --next https://bot.test/b -d y=2",
    "mixed.txt": "curl https://bot.test/a -d a=1 -F b=2",
    "postman.json": { item: [{ request }] },
  });
  const [next, mixed, postman] = await Promise.all(
    ["next.txt --request 2", "mixed.txt", "postman.json"].map((file) => folder.run(`import ${file}`)),
  );
  expect(JSON.parse(next.stdout).connector).toMatchObject({ url: "https://bot.test/b", body: "y=2" });
  expect(mixed.stdout + mixed.stderr).toMatch(/-d.*-F|-F.*-d/);
  expect(JSON.parse(JSON.parse(postman.stdout).connector.body)).toEqual({ q: "Hi" });
});

// Version 0.1.0 wrote this store. Its connector, judge, two suites and three runs hold made-up credentials in clear,
// each with "canary" in it, and its endpoint echoed them in answers and errors.
test("the credentials that 0.1.0 stored in clear become secrets, and all goes on working", async () => {
  const stored = join(PACKAGE_FILES.root, "e2e/upgrades/clear-credentials");
  const { project, api_key, paused_run } = JSON.parse(readFileSync(join(stored, "manifest.json"), "utf8"));
  const folder = workspace();
  expect(await folder.run(["restore", join(stored, "store.tar.gz")])).toMatchObject({ code: 0 });
  const verdict = { choices: [{ message: { content: '{"reason":"Fine.","score":1}' }, finish_reason: "stop" }] };
  const system = await startMock(({ path }) => (path === "/ask" ? { answer: "ok" } : verdict), 28_462);
  onTestFinished(system.close);
  const upgraded = await startTestServer({ dataDir: join(folder.path, ".plumbline") });
  onTestFinished(upgraded.stop);
  const tenant = { api: createClient({ baseUrl: upgraded.url, apiKey: api_key }), project };
  const read = (path) => tenant.api.get(`/projects/{project}/${path}`, { params: { project } });
  const expectMasked = async (path) => expect(JSON.stringify(await read(path)), path).not.toMatch(LEAK);

  for (const path of ["connectors", "connectors/saved/test", "judges", "suites"]) await expectMasked(path);
  expect(await read("connectors/saved")).toMatchObject({ active: true });
  await expect.poll(async () => JSON.stringify(await read("runs")), { timeout: 30_000 }).not.toContain("canary");
  for (const { id } of (await read("runs")).items) {
    for (const path of ["", "/results", "/rows", "/results/0", "/results/1"]) await expectMasked(`runs/${id}${path}`);
  }

  const params = { project, run: paused_run };
  const rotation = { kind: "header", name: "x-session-id", value: "a-new-session" };
  await tenant.api.put("/projects/{project}/connectors/saved/secret", { params, body: rotation });
  await tenant.api.post("/projects/{project}/runs/{run}/resume", { params });
  expect(await untilStopped(tenant, { id: paused_run })).toMatchObject({ counts: { passed: 14 } });
  expect(system.requests[0].headers["x-session-id"]).toBe("a-new-session");

  system.requests.length = 0;
  const again = await tenant.api.post("/projects/{project}/runs", { params, body: { suite: "inline", limit: 1 } });
  expect(await untilStopped(tenant, again)).toMatchObject({ counts: { passed: 1 } });
  expect(system.requests[0]).toMatchObject({
    url: "/ask?code=canary-query-7Hq2",
    headers: { "x-session-id": "canary-session-91", "x-key": "marked-0a1b2c3d" },
    body: '{"q": "short", "openai_api_key": "canary-body-55", "copy": "marked-0a1b2c3d"}',
  });
  const judged = await tenant.api.post("/projects/{project}/judges/saved/test", { params });
  expect([judged.ok, system.requests.at(-1).path]).toEqual([true, "/sk-canary-Gateway0123456789/v1/chat/completions"]);
});
