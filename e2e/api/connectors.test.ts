import { beforeEach, expect, test } from "vitest";
import { activeConnector, editable, saveConnector } from "../../src/testing/api/connectors.ts";
import { problem } from "../../src/testing/api/problem.ts";
import { resultsOf, runSuite } from "../../src/testing/api/runs.ts";
import { mockForFile, sharedServer } from "../../src/testing/lifetimes.ts";
import type { TestProject } from "../../src/testing/server/server.ts";

let tenant: TestProject;

const server = await sharedServer();
const endpoint = await mockForFile();
beforeEach(async () => {
  tenant = await server.newProject();
});

const LIST = "/projects/{project}/connectors";
const ONE = "/projects/{project}/connectors/{connector}";
const at = ({ id }, body?) => ({ params: { project: tenant.project, connector: id }, body });

test("a connector starts as a draft with the defaults, under a name of its own", async () => {
  const saved = await saveConnector(tenant, { name: "Bot", url: `${endpoint.url}/{{lang}}` });
  expect(saved).toMatchObject({
    method: "POST",
    timeout_seconds: 60,
    max_retries: 1,
    active: false,
    last_test: null,
    variables: ["lang"],
  });
  await expect(saveConnector(tenant, { name: "Bot", url: endpoint.url })).rejects.toMatchObject(
    problem(409, "name_taken"),
  );
  await expect(saveConnector(tenant, { url: endpoint.url, timeout_seconds: 601 })).rejects.toMatchObject({
    problem: { code: "invalid_input" },
  });
  expect((await tenant.api.get(LIST, { params: tenant })).items).toEqual([{ ...saved, used_by: [] }]);
  expect(endpoint.requests).toEqual([]);
});

test("activation needs a passed test and an answer path, which the test suggests", async () => {
  const saved = await saveConnector(tenant, { url: endpoint.url, response: {} });
  const activate = () => tenant.api.post(`${ONE}/activate`, at(saved));
  await expect(activate()).rejects.toMatchObject(problem(409, "connector_not_ready", /Run a test/));
  await expect(tenant.api.post(`${ONE}/playground`, at(saved))).rejects.toMatchObject(
    problem(409, "connector_inactive"),
  );
  await expect(runSuite(tenant, { connector: saved.name, cases: 1 })).rejects.toMatchObject(
    problem(409, "connector_inactive"),
  );

  const { ok, inspection } = await tenant.api.post(`${ONE}/test`, at(saved));
  expect(ok).toBe(true);
  await expect(activate()).rejects.toMatchObject(problem(409, "connector_not_ready", /actual_output/));
  await tenant.api.put(`${ONE}/response`, at(saved, { actual_output: inspection.suggestions.actual_output[0].path }));
  expect(await activate()).toMatchObject({ active: true, last_test: { ok: true, status: 200, stale: false } });

  const listed = async (active) => (await tenant.api.get(LIST, { params: tenant, query: { active } })).items.length;
  expect([await listed("true"), await listed("false")]).toEqual([1, 0]);
  await tenant.api.post(`${ONE}/deactivate`, at(saved));
  expect([await listed("true"), await listed("false")]).toEqual([0, 1]);
});

test("editing the request deactivates the connector; its name and paths can change freely", async () => {
  const saved = await activeConnector(tenant, { url: endpoint.url });
  const put = (changes) => tenant.api.put(ONE, at(saved, { ...editable(saved), ...changes }));
  expect(await put({ name: "Renamed", response: { actual_output: "reply" } })).toMatchObject({ active: true });
  expect(await put({ body: '{"q": "{{input}}"}' })).toMatchObject({ active: false, last_test: { stale: true } });
  await expect(tenant.api.post(`${ONE}/activate`, at(saved))).rejects.toMatchObject(
    problem(409, "connector_not_ready", /edited/),
  );
  expect(await tenant.api.get(`${ONE}/test`, at(saved))).toMatchObject({ last_good_is_current: false });
});

test("a test that an edit overtakes does not count for the new request", async () => {
  const saved = await saveConnector(tenant, { url: endpoint.url });
  endpoint.respond = async () => ({
    answer: (await tenant.api.put(ONE, at(saved, { ...editable(saved), method: "PUT" }))).method,
  });
  await tenant.api.post(`${ONE}/test`, at(saved));
  await expect(tenant.api.post(`${ONE}/activate`, at(saved))).rejects.toMatchObject(
    problem(409, "connector_not_ready"),
  );
});

test("a failed test is never retried, and keeps the last good response to try paths on", async () => {
  const saved = await activeConnector(tenant, { url: endpoint.url, max_retries: 3 });
  endpoint.respond = () => new Response("Down", { status: 500 });
  await tenant.api.post(`${ONE}/test`, at(saved));
  expect(endpoint.requests).toHaveLength(2);
  expect(await tenant.api.get(`${ONE}/test`, at(saved))).toMatchObject({
    last_test: { ok: false, status: 500, raw_body: "Down" },
    last_good: { ok: true, inspection: { document: { answer: "ok" } } },
    last_good_is_current: false,
  });
  const { matches } = await tenant.api.post(`${ONE}/preview`, at(saved, { actual_output: "answer", model: "absent" }));
  expect(matches).toMatchObject([{ matched: true, value: "ok" }, { matched: false }]);
});

test("the playground holds a conversation", async () => {
  endpoint.respond = (request) => ({ answer: `Heard ${request.json().q}`, session: 7 });
  const body = '{"q": "{{input}}", "session": "{{previous.session}}", "id": "{{conversation.id}}", "tags": "{{tags}}"}';
  const variables = { tags: ["a"] };
  const saved = await activeConnector(tenant, { url: endpoint.url, body }, { variables });
  const { conversation } = await tenant.api.post(`${ONE}/playground`, at(saved, { input: "one", variables }));
  const second = await tenant.api.post(`${ONE}/playground`, at(saved, { input: "two", variables, conversation }));

  expect(second.conversation.messages.map(({ content }) => content)).toEqual(["one", "Heard one", "two", "Heard two"]);
  expect(endpoint.requests.slice(1).map((request) => request.json())).toEqual([
    { q: "one", session: "", id: conversation.id, tags: ["a"] },
    { q: "two", session: 7, id: conversation.id, tags: ["a"] },
  ]);
});

test("deleting a connector leaves its runs readable", async () => {
  const saved = await activeConnector(tenant, { url: endpoint.url });
  const run = await runSuite(tenant, { connector: saved.name, cases: 1 });
  await tenant.api.delete(ONE, at(saved));
  await expect(tenant.api.get(ONE, at(saved))).rejects.toMatchObject(problem(404, "not_found"));
  expect(await resultsOf(tenant, run)).toMatchObject([{ actual_output: "ok" }]);
});
