import { afterAll, expect, test } from "vitest";
import { createClient } from "../../src/client/client.ts";
import { startQuickEval } from "../../src/client/quick-eval.ts";
import { join } from "../../src/testing/api/accounts.ts";
import { furnishProject, startNeighbours } from "../../src/testing/api/furnished-project.ts";
import { problem } from "../../src/testing/api/problem.ts";
import { runSuite, saveSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { mockForTest, sharedServer } from "../../src/testing/lifetimes.ts";
import { filesContaining } from "../../src/testing/server/store-files.ts";

const server = await sharedServer();
const neighbours = await startNeighbours();
afterAll(neighbours.close);
const { owner, ids } = await furnishProject(server, neighbours);
const { api } = owner;
const P = "/projects/{project}";
const params = ids;

const editable = ({ id, created_at, updated_at, ...rest }) => rest;
const renamed = (_, name) => ({ name });

/** How each kind of record is given a new name. */
const CHANGES = [
  ["put", `${P}/connectors/{connector}`, (_, name) => ({ name, ...neighbours.connector })],
  ["put", `${P}/judges/{judge}`, (_, name) => ({ name, ...neighbours.judge })],
  ["put", `${P}/evaluators/{evaluator}`, ({ definition }, name) => ({ ...definition, name })],
  ["put", `${P}/suites/{suite}`, (suite, name) => ({ ...editable(suite), name })],
  [
    "put",
    `${P}/prices`,
    (table, model) => ({ ...table, prices: [{ model, input_per_million: 1, output_per_million: 1 }] }),
  ],
  ["patch", `${P}/datasets/{dataset}`, renamed],
  ["patch", `${P}/schedules/{schedule}`, renamed],
  ["patch", `${P}/triggers/{trigger}`, renamed],
  ["patch", `${P}/webhooks/{webhook}`, renamed],
  ["patch", P, renamed],
  ["patch", "/organizations/{organization}", renamed],
];

test.each(CHANGES)("of saves from one reading, by %s %s, only the first is kept", async (method, path, change) => {
  const read = await api.get(path, { params });
  const save = (name, tag) =>
    api[method](path, { params, body: change(read, name), headers: tag && { "if-match": tag } });

  const outcomes = await Promise.allSettled(["a", "b", "c"].map((name) => save(name, read.etag)));
  const kept = outcomes.flatMap(({ value }) => value ?? []);
  expect(kept).toHaveLength(1);
  expect(outcomes.flatMap(({ reason }) => reason ?? [])).toMatchObject(Array(2).fill(problem(412, "stale_record")));
  const reply = await fetch(api.url(path, { params }), { headers: { cookie: owner.cookie } });
  expect(reply.headers.get("etag")).toBe(kept[0].etag);
  expect(await reply.json()).toMatchObject(kept[0]);

  await save("d", `"other", W/${kept[0].etag}`);
  expect((await save("e")).etag).not.toBe(kept[0].etag);
});

test("a member's role and a score's review refuse a stale change", async () => {
  const MEMBER = "/organizations/{organization}/members/{member}";
  const REVIEW = `${P}/runs/{run}/results/{result}/reviews/{evaluator}`;
  const { id: project } = await api.post("/organizations/{organization}/projects", { params, body: { name: "Own" } });
  const run = await runSuite({ api, project }, { connector: neighbours.connector, cases: 1 });
  await join(server, owner, ids.organization, "viewer");
  const { items } = await api.get("/organizations/{organization}/members", { params });
  const member = items.find(({ role }) => role === "viewer").id;
  const at = { ...params, project, member, run: run.id, result: "0", evaluator: "ok" };
  for (const [method, path, first, second] of [
    ["patch", MEMBER, { role: "member" }, { role: "admin" }],
    ["put", REVIEW, { status: "failed" }, { status: "passed" }],
  ]) {
    const request = { params: at, headers: { "if-match": (await api.get(path, { params: at })).etag } };
    await api[method](path, { ...request, body: first });
    await expect(api[method](path, { ...request, body: second })).rejects.toMatchObject(problem(412, "stale_record"));
    await expect(api.delete(path, request)).rejects.toMatchObject(problem(412, "stale_record"));
    const read = await api.get(path, { params: at });
    expect(read.review ?? read).toMatchObject(first);
    await api.delete(path, { params: at, headers: { "if-match": read.etag } });
  }
});

test("a tag from a list guards a record's parts and its deletion, and a test does not outdate it", async () => {
  const [{ etag }] = (await api.get(`${P}/connectors`, { params })).items;
  const request = { params, headers: { "if-match": etag } };
  const path = `${P}/connectors/{connector}`;
  await api.post(`${path}/test`, { params });
  await api.put(`${path}/response`, { ...request, body: { actual_output: "answer" } });
  await expect(api.put(`${path}/response`, { ...request, body: {} })).rejects.toMatchObject(
    problem(412, "stale_record"),
  );
  await expect(api.delete(path, request)).rejects.toMatchObject(problem(412, "stale_record"));
  await expect(api.delete(`${P}/runs/{run}`, request)).rejects.toMatchObject(problem(400, "no_etag"));
});

test.each([
  ["connectors", { name: "Twice", ...neighbours.connector }],
  ["datasets", { name: "Twice", cases: [{ input: "Hi" }] }],
  ["schedules", { name: "Twice", suite: ids.suite, cron: "0 0 29 2 *" }],
  ["webhooks", { name: "Twice", url: neighbours.webhookUrl }],
  ["api-keys", { name: "Twice" }],
])("a create in %s that is sent again with its key gets the first reply, and makes one record", async (kind, body) => {
  const create = (sent) => api.post(`${P}/${kind}`, { params, body: sent, headers: { "idempotency-key": "k" } });
  const [first, second] = await Promise.all([create(body), create(body)]);
  expect([second, await create(body)]).toEqual([first, first]);
  await expect(create({ ...body, name: "Other" })).rejects.toMatchObject(problem(409, "idempotency_key_reused"));
  const { items } = await api.get(`${P}/${kind}`, { params });
  expect(items.filter(({ name }) => name === "Twice")).toHaveLength(1);
  if (first.key) expect(filesContaining(server.dataDir, first.key)).toEqual([]);
  if (kind === "schedules") await api.delete(`${P}/schedules/{schedule}`, { params: { ...ids, schedule: first.id } });
});

test("a key is free again after a refusal, and another tenant's key of the same text is another key", async () => {
  const create = ({ api, project }, cases) =>
    api.post(`${P}/datasets`, {
      params: { project },
      body: { name: "Own", cases },
      headers: { "idempotency-key": "k" },
    });
  const [one, other] = [await server.newProject(), await server.newProject()];
  const cases = [{ id: "a", input: "Hi" }];
  await expect(create(one, [...cases, ...cases])).rejects.toMatchObject({ problem: { status: 400 } });
  expect((await create(one, cases)).id).not.toBe((await create(other, cases)).id);
});

test.each(["connector", "dataset", "judge", "evaluator", "suite"])("a %s names what uses it", async (kind) => {
  const users = ["suite", ...(["judge", "evaluator"].includes(kind) ? ["monitor"] : []), "schedule", "trigger"].filter(
    (user) => user !== kind,
  );
  const used_by = users.map((user) => ({ kind: user, id: ids[user], name: expect.any(String) }));
  expect((await api.get(`${P}/${kind}s/{${kind}}`, { params })).used_by).toEqual(used_by);
  const { items } = await api.get(`${P}/${kind}s`, { params });
  expect(items.map((item) => item.used_by)).toEqual(items.map(({ id }) => (id === ids[kind] ? used_by : [])));
});

test("a relay names the scorers that go through it, and what uses those", async () => {
  const tenant = await server.newProject();
  const params = { project: tenant.project, relay: "office" };
  await tenant.api.post(`${P}/relays`, { params, body: { name: "office" } });
  const scorer = { id: "ours", type: "http", config: { url: neighbours.connector.url, relay: "office" } };
  await tenant.api.post(`${P}/evaluators`, { params, body: scorer });
  const save = (evaluator) => saveSuite(tenant, { connector: neighbours.connector, cases: 1, evaluators: [evaluator] });
  const [byId, inline] = [await save("ours"), await save({ ...scorer, id: "own" })];
  const { used_by } = await tenant.api.get(`${P}/relays/{relay}`, { params });
  expect(used_by.map(({ id }) => id)).toEqual([inline.id, "ours", byId.id]);
});

test("an evaluator whose id is a built-in's cannot be deleted from under a suite or a case", async () => {
  const tenant = await server.newProject();
  const params = { project: tenant.project, evaluator: "exact_match" };
  const body = { id: "exact_match", type: "contains", config: { values: ["ok"] } };
  const remove = () => tenant.api.delete(`${P}/evaluators/{evaluator}`, { params });
  await tenant.api.post(`${P}/evaluators`, { params, body });
  const cases = [{ input: "Hi", evaluator_id: "exact_match" }];
  const run = await runSuite(tenant, { connector: neighbours.connector, cases, evaluators: ["exact_match"] });
  await expect(remove()).rejects.toMatchObject(problem(409, "in_use"));
  await tenant.api.delete(`${P}/suites/{suite}`, { params: { ...params, suite: run.suite.id } });
  await expect(remove()).rejects.toThrow(/The dataset/);
  await tenant.api.delete(`${P}/datasets/{dataset}`, { params: { ...params, dataset: run.dataset.id } });
  await remove();
});

test("a suite that names an evaluator still runs after that is renamed", async () => {
  const tenant = await server.newProject();
  const params = { project: tenant.project, evaluator: "polite" };
  const body = { id: "polite", name: "Is polite", type: "contains", config: { values: ["ok"] } };
  await tenant.api.post(`${P}/evaluators`, { params, body });
  const suite = await saveSuite(tenant, { connector: neighbours.connector, cases: 1, evaluators: ["Is polite"] });
  await tenant.api.put(`${P}/evaluators/{evaluator}`, { params, body: { ...body, name: "Is kind" } });
  const run = await untilStopped(tenant, await tenant.api.post(`${P}/runs`, { params, body: { suite: suite.id } }));
  expect(run).toMatchObject({ evaluators: [{ name: "Is kind" }], counts: { passed: 1 } });
});

test("cases whose ids are dots can be read", async () => {
  const cases = [".", "..", "~.", "~..", "~", "..."].map((id) => ({ id, input: `Is ${id}` }));
  const { id: dataset } = await api.post(`${P}/datasets`, { params, body: { name: "Dots", cases } });
  for (const { id, input } of cases) {
    const read = await api.get(`${P}/datasets/{dataset}/cases/{case}`, { params: { ...ids, dataset, case: id } });
    expect(JSON.stringify(read)).toContain(`"${input}"`);
  }
});

test("a key shows the role that it has now that its maker is demoted", async () => {
  const admin = await join(server, owner, ids.organization, "admin");
  const { id: api_key } = await admin.api.post(`${P}/api-keys`, { params, body: { name: "Theirs", role: "admin" } });
  const { items } = await api.get("/organizations/{organization}/members", { params });
  const member = items.find(({ role }) => role === "admin").id;
  await api.patch("/organizations/{organization}/members/{member}", {
    params: { ...ids, member },
    body: { role: "viewer" },
  });
  expect((await api.get(`${P}/api-keys/{api_key}`, { params: { ...ids, api_key } })).role).toBe("viewer");
});

test.each([
  ["/connectors", "Bot"],
  ["/activate", "Bot"],
  ["/datasets", "Bot"],
  ["/suites", "Bot"],
  ["/runs", "Bot"],
  ["/datasets", "Renamed meanwhile"],
])("a quick eval that loses the network at %s, and is started again as %s, saves one of each", async (path, name) => {
  const { apiKey, project } = await server.newProject();
  let network = "up";
  async function unreliable(url, init) {
    if (network === "down") throw new TypeError("Offline");
    const reply = await fetch(url, init);
    if (network === "back" || init.method !== "POST" || !new URL(url).pathname.endsWith(path)) return reply;
    network = "down";
    throw new TypeError("Offline");
  }
  const client = createClient({ baseUrl: server.url, apiKey, fetch: unreliable });
  const quick = {
    name: "Bot",
    connector: neighbours.connector,
    sample: { input: "Hi", variables: {} },
    questions: { upload: new Blob(["input\nHi"]), query: { filename: "questions.csv" } },
    evaluators: [{ id: "ok", type: "contains", config: { values: ["ok"] } }],
  };
  const progress = {};
  await expect(startQuickEval(client, project, quick, progress)).rejects.toThrow("Offline");
  network = "back";
  const run = await startQuickEval(client, project, { ...quick, name }, progress);
  for (const kind of ["connectors", "datasets", "suites", "runs"]) {
    const { items } = await client.get(`${P}/${kind}`, { params: { project } });
    expect(items).toMatchObject([kind === "runs" ? { id: run.id } : { name }]);
  }
});

test("what cannot start is listed with its reason, and told once to a webhook", async () => {
  const receiver = await mockForTest();
  const { owner, ids: params } = await furnishProject(server, neighbours);
  const { api } = owner;
  const obstacles = async () => (await api.get(`${P}/obstacles`, { params })).items;
  await api.post(`${P}/webhooks`, { params, body: { url: receiver.url, events: ["run.not_started"] } });
  const trigger = await api.post(`${P}/triggers`, {
    params,
    body: { name: "Deploy", suite: params.suite, scheme: "token" },
  });
  const fire = () => fetch(trigger.url, { method: "POST", headers: { authorization: `Bearer ${trigger.secret}` } });
  expect(await obstacles()).toEqual([]);

  await api.post(`${P}/connectors/{connector}/deactivate`, { params });
  expect([(await fire()).status, (await fire()).status]).toEqual([409, 409]);
  const reason = { code: "connector_inactive" };
  const ofTrigger = { kind: "trigger", name: "Deploy", reason };
  expect(await obstacles()).toMatchObject([{ kind: "suite", id: params.suite, reason }, ofTrigger]);
  await expect.poll(() => receiver.requests.length).toBeGreaterThan(0);

  await api.post(`${P}/connectors/{connector}/activate`, { params });
  expect((await fire()).status).toBe(202);
  expect(await obstacles()).toEqual([]);
  await api.delete(`${P}/judges/{judge}`, { params });
  expect(await obstacles()).toMatchObject([{ reason: { message: "Its judge was deleted. Choose another." } }]);
  await fire();
  expect((await obstacles())[1].reason.message).toBe("There is no such judge in this project.");
  expect(
    receiver.requests
      .filter((call) => call.json().data.obstacle.reason.code === reason.code)
      .map((call) => call.json()),
  ).toMatchObject([{ type: "run.not_started", data: { obstacle: ofTrigger } }]);
});
