import { beforeEach, expect, test } from "vitest";
import { createClient } from "../../src/client/client.ts";
import type { Suite } from "../../src/core/contracts/suite.ts";
import { saveSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { mockForFile, sharedServer } from "../../src/testing/lifetimes.ts";
import type { TestProject } from "../../src/testing/server/server.ts";

let tenant: TestProject;

const SUITES = "/projects/{project}/suites";
const SUITE = "/projects/{project}/suites/{suite}";
const inProject = () => ({ params: { project: tenant.project } });
const at = (suite: string) => ({ params: { project: tenant.project, suite } });
const definitionOf = ({ id: _id, created_at: _created, updated_at: _updated, ...definition }: Suite) => definition;
const connectorWith = (key: string) => ({
  url: endpoint.url,
  headers: [{ name: "X-Key", value: key, secret: true }],
  response: { actual_output: "answer" },
});

async function run(suite: string) {
  return untilStopped(tenant, await tenant.api.post("/projects/{project}/runs", { ...inProject(), body: { suite } }));
}

const server = await sharedServer();
const endpoint = await mockForFile();
beforeEach(async () => {
  tenant = await server.newProject();
});

test("saving by name keeps the suite's id, and creating its namesake is refused", async () => {
  const suite = await saveSuite(tenant, { cases: 1, connector: connectorWith("first-key-0001") });
  const body = { ...definitionOf(suite), repeats: 3 };

  expect(await tenant.api.put(SUITES, { ...inProject(), body })).toMatchObject({ id: suite.id, repeats: 3 });
  await expect(tenant.api.post(SUITES, { ...inProject(), body })).rejects.toMatchObject({
    problem: { status: 409, code: "name_taken" },
  });
  expect(await tenant.api.get(SUITE, at(suite.name))).toMatchObject({ id: suite.id, repeats: 3 });
});

test("a suite that is read and saved again keeps its secret without ever showing it", async () => {
  const suite = await saveSuite(tenant, { cases: 1, connector: connectorWith("first-key-0001") });

  const saved = await tenant.api.put(SUITE, { ...at(suite.id), body: { ...definitionOf(suite), concurrency: 2 } });
  await run(suite.id);

  expect(JSON.stringify([suite, saved])).not.toContain("first-key-0001");
  expect(endpoint.requests.at(-1)?.headers["x-key"]).toBe("first-key-0001");
});

test("a refused change leaves the suite's secrets as they were", async () => {
  const suite = await saveSuite(tenant, { cases: 1, connector: connectorWith("first-key-0001") });
  const judgeWithoutKey = { provider: "openai", model: "any" } as const;
  const body = { ...definitionOf(suite), connector: connectorWith("second-key-0002"), judge: judgeWithoutKey };

  await expect(tenant.api.put(SUITE, { ...at(suite.id), body })).rejects.toMatchObject({
    problem: { issues: [{ path: "judge.api_key" }] },
  });
  await run(suite.id);

  expect(endpoint.requests.at(-1)?.headers["x-key"]).toBe("first-key-0001");
});

test("a mistake in a suite's own connector is named by its place in the suite", async () => {
  const connector = { url: endpoint.url, response: { actual_output: "choices[" } };

  await expect(saveSuite(tenant, { cases: 1, connector })).rejects.toMatchObject({
    problem: { issues: [{ path: "connector.response.actual_output" }] },
  });
});

test("a member can change a suite, but not where its own connector sends", async () => {
  const suite = await saveSuite(tenant, { cases: 1, connector: connectorWith("first-key-0001") });
  const { key } = await tenant.api.post("/projects/{project}/api-keys", {
    ...inProject(),
    body: { name: "member", role: "member" },
  });
  const member = createClient({ baseUrl: server.url, apiKey: key });
  const change = (changes: object) =>
    member.put(SUITE, { ...at(suite.id), body: { ...definitionOf(suite), ...changes } });
  const forbidden = { problem: { status: 403 } };

  expect(await change({ repeats: 2 })).toMatchObject({ repeats: 2 });
  await expect(change({ connector: { url: `${endpoint.url}/elsewhere` } })).rejects.toMatchObject(forbidden);
  await expect(member.delete(SUITE, at(suite.id))).rejects.toMatchObject(forbidden);
});

test("a deleted suite's runs stay readable", async () => {
  const suite = await saveSuite(tenant, { cases: 2, connector: connectorWith("first-key-0001") });
  const finished = await run(suite.id);

  await tenant.api.delete(SUITE, at(suite.id));

  expect((await tenant.api.get(SUITES, inProject())).items).toEqual([]);
  expect(await untilStopped(tenant, finished)).toMatchObject({ counts: { passed: 2 } });
});
