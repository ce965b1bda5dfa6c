import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { newTeam, operatorOf } from "../../src/testing/api/accounts.ts";
import { furnishProject } from "../../src/testing/api/furnished-project.ts";
import { addressOf, operationsOf, send } from "../../src/testing/api/operations.ts";
import { resultsOf, runSuite, saveSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { sampleOf } from "../../src/testing/api/sample-requests.ts";
import { judgeForFile, mockForFile, mockForTest, serverForFile } from "../../src/testing/lifetimes.ts";
import { FAKE_JUDGE_KEY } from "../../src/testing/mocks/fake-judge.ts";
import { startTestServer } from "../../src/testing/server/server.ts";
import { filesContaining } from "../../src/testing/server/store-files.ts";

/** Part of every secret below. No encoding that the mock applies changes it, so one search finds them all. */
const CANARY = "Canary7Hq2Zx9";
const secret = (place) => `${place} "${CANARY}"/+&<=`;

const server = await serverForFile({ openSignup: true, bindings: { LOG_READS: "true" } });
const judge = await judgeForFile(({ headers }) =>
  JSON.stringify({ reason: `I saw ${headers.authorization}`, score: 1 }),
);
const echo = await mockForFile(({ path, url, headers, body, query }) => {
  if (path === "/token") return { access_token: `access-${CANARY}`, token_type: "Bearer", expires_in: 3600 };
  const seen = JSON.stringify({ url, headers, body, query: [...query], again: encodeURIComponent(headers["x-key"]) });
  const reply = { headers: { "x-echo": String(headers["x-key"]) } };
  if (body.includes("refuse")) return new Response(`Bad key: ${seen}`, { ...reply, status: 400 });
  if (body.includes("garble")) return new Response(`{"answer": ${headers["x-key"]}`, reply);
  if (body.includes("stream")) {
    const events = [...seen].map((content) => `data: ${JSON.stringify({ answer: content, content })}\n\n`);
    return new Response(events.join(""), { headers: { "content-type": "text/event-stream" } });
  }
  return Response.json({ answer: `ok ${seen}${body.includes("long") ? " and so on".repeat(20_000) : ""}` }, reply);
});

const connectorWithSecrets = () => ({
  url: `${echo.url}/chat`,
  headers: [{ name: "X-Key", value: secret("header"), secret: true }],
  query: [{ name: "key", value: secret("query"), secret: true }],
  body: '{"input": "{{input}}", "key": "{{secret.KEY}}"}',
  secrets: { KEY: secret("body") },
  oauth: { token_url: `${echo.url}/token`, client_id: "id", client_secret: secret("client") },
  response: { actual_output: "answer" },
});

test("a secret that the endpoint and the judge echo is in no reply, export, webhook, log or file of the store", async () => {
  const connector = connectorWithSecrets();
  const neighbours = { connector, judge: judge.definition(), webhookUrl: `${echo.url}/hook/${CANARY}` };
  const { owner, ids, marker } = await furnishProject(server, neighbours);
  const tenant = { api: owner.api, project: ids.project };
  const inputs = ["plain", "refuse", "garble", "long", "stream"];
  const cases = inputs.map((input) => ({ id: input, input }));
  const streamed = { ...connector, response: { format: "sse", actual_output: "content" } };
  const runs = [
    { id: ids.run },
    await runSuite(tenant, { connector, cases, judge: judge.definition(), evaluators: [ids.evaluator] }),
    await runSuite(tenant, {
      connector: streamed,
      cases: cases.slice(-1),
      evaluators: [ids.evaluator],
      judge: ids.judge,
    }),
  ];

  const shown = new Map();
  const look = async (method, url, body) => {
    const reply = await send(method, url, { cookie: owner.cookie }, body);
    shown.set(`${method} ${url} ${body?.input ?? ""}`, JSON.stringify(reply));
  };
  const base = `${server.url}/api/v1/projects/${ids.project}`;
  for (const input of inputs) {
    await look("POST", `${base}/connectors/test`, { connector: input === "stream" ? streamed : connector, input });
    for (const action of ["playground", "test"])
      await look("POST", `${base}/connectors/${ids.connector}/${action}`, { input });
  }
  await look("POST", `${base}/judges/${ids.judge}/test`);
  const reads = (await operationsOf(server)).filter(({ method }) => method === "GET");
  for (const run of runs) {
    for (const result of await resultsOf(tenant, run)) {
      const these = { ...ids, run: run.id, result: String(result.id) };
      for (const operation of reads) {
        const { query } = sampleOf(operation, these, neighbours);
        for (const variant of [query, ...operation.formats.map((format) => ({ ...query, format }))]) {
          const url = addressOf(server, operation, these, { query: variant });
          if (!shown.has(`GET ${url} `)) await look("GET", url);
        }
      }
    }
  }
  const deliveries = () => echo.requests.filter(({ path }) => path.startsWith("/hook")).map(({ body }) => body);
  await expect.poll(() => deliveries().length, { timeout: 60_000 }).toBeGreaterThanOrEqual(3);

  // The search works: the secrets were sent, their echoes were kept masked, and stored text can be found.
  expect(echo.requests.find(({ path }) => path === "/chat").headers["x-key"]).toBe(secret("header"));
  expect([...shown.values()].filter((text) => text.includes("[secret]")).length).toBeGreaterThan(20);
  expect(filesContaining(server.dataDir, `Question a-${marker}`)).not.toEqual([]);

  for (const needle of [CANARY, FAKE_JUDGE_KEY]) {
    const leaks = [...shown].filter(([, text]) => text.includes(needle));
    expect
      .soft(leaks.map(([request, text]) => `${request}: ${text.substr(text.indexOf(needle) - 80, 120)}`))
      .toEqual([]);
    expect.soft(deliveries().join()).not.toContain(needle);
    expect.soft(server.logs()).not.toContain(needle);
    expect.soft(filesContaining(server.dataDir, needle)).toEqual([]);
  }
  expect(server.logs()).not.toContain(marker);
});

test("neither a variable nor an edit sends a stored secret to another origin", async () => {
  const elsewhere = await mockForTest();
  const { owner, project } = await newTeam(server);
  const params = { project };
  const headers = [{ name: "X-Key", value: secret("header"), secret: true }];
  const saved = {
    name: "C",
    url: "{{base}}/chat",
    headers,
    secret_origins: [echo.url],
    response: { actual_output: "answer" },
  };
  const { id: connector } = await owner.api.post("/projects/{project}/connectors", { params, body: saved });
  const call = (base) =>
    owner.api
      .post("/projects/{project}/connectors/{connector}/test", {
        params: { project, connector },
        body: { variables: { base } },
      })
      .catch((error) => ({ error: error.problem }));
  expect((await call(echo.url)).error).toBeNull();
  expect((await call(elsewhere.url)).error).not.toBeNull();
  const moved = { ...saved, url: elsewhere.url, headers: [{ ...headers[0], value: "" }] };
  await expect(
    owner.api.put("/projects/{project}/connectors/{connector}", { params: { project, connector }, body: moved }),
  ).rejects.toThrow(/again/);
  expect(elsewhere.requests).toEqual([]);
});

test("after the master key is rotated, secrets and API keys work without the old one", async () => {
  const [old, next] = [randomBytes(32).toString("base64"), randomBytes(32).toString("base64")];
  const own = await startTestServer({ bindings: { MASTER_KEY: old } });
  try {
    const { api, project } = await own.newProject();
    const body = { name: "C", ...connectorWithSecrets() };
    const headers = { "idempotency-key": "once" };
    const create = () => api.post("/projects/{project}/connectors", { params: { project }, headers, body });
    const { id: connector } = await create();
    const threads = await mockForTest(() => ({ id: "t1", answer: "ok" }));
    const open = { url: threads.url, body: "{}" };
    const threaded = {
      open,
      url: `${threads.url}/{{open.id}}?key={{key}}`,
      body: "{}",
      response: { actual_output: "answer" },
    };
    const suite = await saveSuite(
      { api, project },
      { connector: threaded, variables: { key: secret("variable") }, cases: 1 },
    );
    const rotate = () => operatorOf(own).post("/operator/key-rotations", {});

    await own.restart({ bindings: { MASTER_KEY: next } });
    expect(await rotate()).toEqual({ resealed: 0, remaining: 0, unreadable: 4 });
    await own.restart({ bindings: { MASTER_KEY: `${next},${old}` } });
    expect(await rotate()).toEqual({ resealed: 4, remaining: 0, unreadable: 0 });
    await own.restart({ bindings: { MASTER_KEY: next } });
    echo.requests.length = 0;
    await api.post("/projects/{project}/connectors/{connector}/test", { params: { project, connector } });
    expect(echo.requests.at(-1).query.get("key")).toBe(secret("query"));
    expect((await create()).id).toBe(connector);
    const run = await api.post("/projects/{project}/runs", { params: { project }, body: { suite: suite.id } });
    await untilStopped({ api, project }, run);
    expect(threads.requests.at(-1).url).toBe(`/t1?key=${encodeURIComponent(secret("variable"))}`);
  } finally {
    await own.stop();
  }
});
