import { DatabaseSync } from "node:sqlite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cookieOf, newEmail, postAuth } from "../../src/testing/api/accounts.ts";
import { type Mock, startMock } from "../../src/testing/mocks/mock-server.ts";
import { startTestServer, type TestServer } from "../../src/testing/server/server.ts";
import { storeFiles } from "../../src/testing/server/store-files.ts";

// A program with `fetch` and no client, which sends the least that each route takes.

let server: TestServer;
let endpoint: Mock;
let project: string;
let admin: Record<string, string>;
let member: Record<string, string>;

const bearer = (token) => ({ authorization: `Bearer ${token}` });

async function call(method, path, body?, headers = admin) {
  const init = { method, headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(body) };
  const reply = await fetch(`${server.url}/api/v1/${path}`, init);
  return { http: reply.status, ...JSON.parse((await reply.text()) || "{}") };
}
const create = (kind, body, headers?) => call("POST", `${project}/${kind}`, body, headers);
const finished = (id) => call("GET", `${project}/runs/${id}?wait_ms=20000`);

function secretsOf({ id }) {
  const file = storeFiles(server.dataDir).find((path) => /d1.*[0-9a-f]{64}\.sqlite$/i.test(path));
  const db = new DatabaseSync(file, { timeout: 10_000 });
  const rows = db.prepare("SELECT name FROM secrets WHERE owner = ?").all(id);
  db.close();
  return rows;
}

async function newSuite(name, cases, connector?) {
  const { id } = await create("datasets", { name, cases });
  return create("suites", {
    name,
    connector: connector ?? { url: endpoint.url, response: { actual_output: "answer" } },
    dataset: { id },
    evaluators: [{ id: "has_42", type: "contains", config: { values: ["42"] } }],
  });
}

beforeAll(async () => {
  server = await startTestServer({ openSignup: true });
  endpoint = await startMock(({ json }) => ({ answer: json().input }));
  const account = { name: "Ada", email: newEmail(), password: "correct horse battery" };
  const person = { cookie: cookieOf(await postAuth(server, "/sign-up/email", account)) };
  const organization = await call("POST", "organizations", { name: "Acme" }, person);
  project = `projects/${(await call("POST", `organizations/${organization.id}/projects`, { name: "Bot" }, person)).id}`;
  admin = bearer((await create("api-keys", { name: "CI", role: "admin" }, person)).key);
  member = bearer((await create("api-keys", { name: "Script", role: "member" }, person)).key);
});
afterAll(() => Promise.all([server.stop(), endpoint.close()]));

test("a dataset leads to a run, its results, a hook's run and their comparison", async () => {
  const suite = await newSuite("whole", [{ input: "42" }, { input: "41" }]);
  const start = () => create("runs", { suite: suite.id }, { ...member, "idempotency-key": "build-1" });
  const [run, again] = await Promise.all([start(), start()]);
  const trigger = await create("triggers", { name: "Deploy", suite: suite.id, scheme: "token" });
  const hook = await call("POST", `hooks/${trigger.id}`, { labels: { commit: "abc" } }, bearer(trigger.secret));

  expect(again.id).toBe(run.id);
  expect((await finished(run.id)).counts).toEqual({ total: 2, passed: 1, failed: 1, errored: 0, unscored: 0 });
  expect((await call("GET", `${project}/runs/${run.id}/results`)).items).toMatchObject([
    { actual_output: "42", scores: { has_42: { status: "passed", value: 1 } } },
    { actual_output: "41", scores: { has_42: { status: "failed", value: 0 } } },
  ]);
  expect([hook.http, (await finished(hook.run_id)).labels]).toEqual([202, { commit: "abc" }]);
  const comparison = await create("comparisons", { base: run.id, candidate: hook.run_id });
  expect(comparison).toMatchObject({ pairs: 2, broke: 0, fixed: 0, p_value: 1 });
});

test("a dataset sent as JSON may be larger than other bodies", async () => {
  const cases = Array.from({ length: 3_000 }, (_, n) => ({ input: `${n}`.padEnd(1_000, "?") }));

  expect(await create("datasets", { name: "large", cases })).toMatchObject({ http: 201, case_count: 3_000 });
});

test("a delivery that comes again gets its first run, even after the trigger has changed suite", async () => {
  const [first, second] = [await newSuite("first", [{ input: "42" }]), await newSuite("second", [{ input: "42" }])];
  const { id, secret } = await create("triggers", { name: "Deploy", suite: first.id, scheme: "token" });
  const deliver = () => call("POST", `hooks/${id}`, {}, { ...bearer(secret), "idempotency-key": "1" });
  const delivered = await deliver();
  expect((await call("PATCH", `${project}/triggers/${id}`, { suite: second.id })).suite_id).toBe(second.id);

  expect(await deliver()).toEqual(delivered);
});

test("a member cannot remove an admin's trigger by deleting its suite, and its secret goes when an admin does", async () => {
  const connector = { name: "saved", url: endpoint.url, response: { actual_output: "answer" } };
  const { id } = await create("connectors", connector);
  await create(`connectors/${id}/test`, {});
  await create(`connectors/${id}/activate`, {});
  const suite = await newSuite("triggered", [{ input: "42" }], id);
  const trigger = await create("triggers", { name: "Deploy", suite: suite.id, scheme: "token" });
  expect(secretsOf(trigger)).toHaveLength(1);

  expect((await call("DELETE", `${project}/suites/${suite.id}`, undefined, member)).http).toBe(403);
  expect((await call("DELETE", `${project}/suites/${suite.id}`)).http).toBe(204);
  expect(secretsOf(trigger)).toEqual([]);
});

test("a case that its variables make too large for a row pauses the run at once, by name", async () => {
  const spellings = [..."question"].map((_, at) => "QUESTION".slice(0, at + 1) + "question".slice(at + 1));
  const body = JSON.stringify([...spellings, "question", "questioN"].map((name) => `{{${name}}}`));
  const connector = { url: endpoint.url, body, response: { actual_output: "answer" } };
  const suite = await newSuite("wide", [{ id: "long", question: "?".repeat(900_000) }], connector);

  const { pause_reason } = await finished((await create("runs", { suite: suite.id })).id);

  expect(pause_reason).toMatchObject({ code: "case_too_large", message: expect.stringContaining('"long"') });
});

test("a suite can be read, changed and sent back", async () => {
  const address = `${project}/suites/${(await newSuite("edited", [{ input: "42" }])).id}`;
  const { http: _http, ...suite } = await call("GET", address);

  expect(await call("PUT", address, { ...suite, repeats: 2 }, member)).toMatchObject({ id: suite.id, repeats: 2 });
});

test("a sender's own lists of labels and variables start the run, and set nothing", async () => {
  const suite = await newSuite("merged", [{ input: "42" }]);
  const { id, secret } = await create("triggers", { name: "Merge", suite: suite.id, scheme: "token" });
  const payload = { labels: [{ title: "bug" }], variables: [{ key: "A", value: "1" }] };

  const { labels, variables } = await finished((await call("POST", `hooks/${id}`, payload, bearer(secret))).run_id);

  expect([labels, variables]).toEqual([{}, {}]);
});
