import { beforeEach, describe, expect, test } from "vitest";
import { activeConnector, editable, saveConnector, tryConnector } from "../../src/testing/api/connectors.ts";
import { resultsOf, runSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { mockForFile, serverForFile } from "../../src/testing/lifetimes.ts";
import { type Mock, startMock } from "../../src/testing/mocks/mock-server.ts";
import { sse } from "../../src/testing/mocks/streams.ts";
import type { TestProject } from "../../src/testing/server/server.ts";
import { filesContaining } from "../../src/testing/server/store-files.ts";

let tenant: TestProject;

const server = await serverForFile();
const endpoint = await mockForFile();
beforeEach(async () => {
  tenant = await server.newProject();
});

const ONE = "/projects/{project}/connectors/{connector}";
const at = ({ id }, body?) => ({ params: { project: tenant.project, connector: id }, body });
const KEYS = { header: "canary-header/1+x", query: "canary query&2", body: 'canary"body\\3' };

const withSecrets = () => ({
  url: endpoint.url,
  headers: [{ name: "Authorization", value: `Bearer ${KEYS.header}`, secret: true }],
  query: [{ name: "key", value: KEYS.query, secret: true }],
  body: '{"q": "{{input}}", "key": "{{secret.BODY}}"}',
  secrets: { BODY: KEYS.body },
});
const lastKeys = () => {
  const { headers, query, json } = endpoint.requests.at(-1);
  return { header: headers.authorization.slice(7), query: query.get("key"), body: json().key };
};

test("secrets reach the endpoint and come back nowhere, even when it echoes them", async () => {
  const echo = ({ url, headers, body }) => ({ answer: `ok ${url} ${headers.authorization.slice(7)} ${body}` });
  endpoint.respond = echo;
  const saved = await activeConnector(tenant, withSecrets());
  const run = await runSuite(tenant, { connector: saved.id, cases: 1 });
  endpoint.respond = (request) =>
    Response.json(echo(request), { status: 401, headers: { "x-seen": request.headers.authorization } });
  const refused = await tenant.api.post(`${ONE}/test`, at(saved));

  expect(lastKeys()).toEqual(KEYS);
  expect(refused.error.message).toContain("[secret]");
  const shown = [
    saved,
    refused,
    await tenant.api.get(`${ONE}/test`, at(saved)),
    await resultsOf(tenant, run),
    server.logs(),
  ];
  expect(JSON.stringify(shown)).not.toContain("canary");
  expect(filesContaining(server.dataDir, "canary")).toEqual([]);
});

test("a short secret is masked in an error, and never changes an answer", async () => {
  const definition = { url: endpoint.url, headers: [{ name: "X-Key", value: "blue", secret: true }] };
  endpoint.respond = () => ({ answer: "The sky is blue" });
  expect((await tryConnector(tenant, definition)).answer.actual_output).toBe("The sky is blue");
  endpoint.respond = () => new Response("Bad key blue", { status: 403 });
  expect(JSON.stringify(await tryConnector(tenant, definition))).not.toContain("blue");
});

test("a secret that a stream spells out in pieces is not kept", async () => {
  endpoint.respond = () => new Response(sse({ content: KEYS.header.slice(0, 7) }, { content: KEYS.header.slice(7) }));
  const result = await tryConnector(tenant, {
    ...withSecrets(),
    response: { format: "sse", actual_output: "content" },
  });
  expect(result.answer.actual_output).toBe("[secret]");
  expect(JSON.stringify(result)).not.toContain("canary");
});

test("rotating a secret keeps the connector active, and the other secrets as they were", async () => {
  const saved = await activeConnector(tenant, withSecrets());
  const rotate = (body) => tenant.api.put(`${ONE}/secret`, at(saved, body));
  expect(await rotate({ kind: "header", name: "authorization", value: "Bearer second" })).toMatchObject({
    active: true,
  });
  expect(await tenant.api.put(ONE, at(saved, { ...editable(saved), secrets: { BODY: "third" } }))).toMatchObject({
    active: true,
  });
  await tenant.api.post(`${ONE}/playground`, at(saved));
  expect(lastKeys()).toEqual({ header: "second", query: KEYS.query, body: "third" });
  await expect(rotate({ kind: "query", name: "other", value: "x" })).rejects.toMatchObject({
    problem: { status: 404 },
  });
});

test("a new key rescues a run that paused on 401", async () => {
  const saved = await activeConnector(tenant, withSecrets());
  endpoint.respond = ({ headers }) =>
    headers.authorization === "Bearer fresh" ? { answer: "ok" } : new Response("", { status: 401 });
  const run = await runSuite(tenant, { connector: saved.id, cases: 40, concurrency: 2 });
  expect(run.status).toBe("paused");
  await tenant.api.put(`${ONE}/secret`, at(saved, { kind: "header", name: "Authorization", value: "Bearer fresh" }));
  await tenant.api.post("/projects/{project}/runs/{run}/resume", { params: { project: tenant.project, run: run.id } });
  expect(await untilStopped(tenant, run)).toMatchObject({ status: "completed", counts: { passed: 40 } });
});

describe("secrets go only to origins that an admin wrote", () => {
  let other: Mock;
  beforeEach(async () => {
    other = await startMock(() => ({ answer: "ok" }));
    return () => other.close();
  });

  test("a new origin needs them typed again, to save or to test", async () => {
    const saved = await saveConnector(tenant, withSecrets());
    const { name, description, ...stored } = editable(saved);
    const refusal = { problem: { code: "secret_required", detail: expect.stringContaining(other.url) } };
    for (const change of [
      { url: other.url },
      { secret_origins: [other.url] },
      { polling: { status_url: other.url } },
    ]) {
      await expect(tenant.api.put(ONE, at(saved, { name, ...stored, ...change }))).rejects.toMatchObject(refusal);
      await expect(tryConnector(tenant, { ...stored, ...change }, { connector_id: saved.id })).rejects.toMatchObject(
        refusal,
      );
    }
    await tryConnector(tenant, { ...stored, url: `${endpoint.url}/v2` }, { connector_id: saved.id });
    expect([lastKeys(), other.requests]).toEqual([KEYS, []]);
  });

  test("neither a variable nor a response sends them elsewhere", async () => {
    const byVariable = { ...withSecrets(), url: "{{base}}/chat", secret_origins: [endpoint.url] };
    expect((await tryConnector(tenant, byVariable, { variables: { base: endpoint.url } })).ok).toBe(true);
    expect((await tryConnector(tenant, byVariable, { variables: { base: other.url } })).error.code).toBe(
      "secret_origin_not_allowed",
    );
    endpoint.respond = () => ({ next: other.url });
    const byResponse = { ...withSecrets(), polling: { status_url: "{{response.next}}", interval_ms: 1 } };
    expect((await tryConnector(tenant, byResponse)).error.code).toBe("secret_origin_not_allowed");
    expect(other.requests).toEqual([]);
  });

  test("a run that froze the old origin does not get the new one's secrets", async () => {
    const saved = await activeConnector(tenant, withSecrets());
    endpoint.respond = () => new Response("", { status: 400 });
    const run = await runSuite(tenant, { connector: saved.id, cases: 1 });
    await tenant.api.put(ONE, at(saved, { ...editable(saved), ...withSecrets(), url: other.url }));
    await tenant.api.post("/projects/{project}/runs/{run}/retry", { params: { project: tenant.project, run: run.id } });
    await untilStopped(tenant, run);
    expect(await resultsOf(tenant, run)).toMatchObject([{ error: { code: "secret_origin_not_allowed" } }]);
  });
});

describe("OAuth client credentials", () => {
  const withOAuth = (more = {}) => ({
    url: endpoint.url,
    oauth: {
      token_url: `${endpoint.url}/token`,
      client_id: "app",
      client_secret: "canary-client",
      scope: "chat read",
      ...more,
    },
    response: { actual_output: "answer" },
  });
  const tokenRequests = () => endpoint.requests.filter(({ path }) => path === "/token");
  const serve = (accepts, expires_in = 3600) => {
    endpoint.respond = ({ path, headers: { authorization } }) => {
      if (path === "/token") return { access_token: `canary-token-${tokenRequests().length}`, expires_in };
      return Response.json({ answer: `ok ${authorization}` }, { status: accepts(authorization) ? 200 : 401 });
    };
  };

  test("one token serves a whole run, and is scrubbed from its results", async () => {
    serve(() => true);
    const run = await runSuite(tenant, { connector: withOAuth(), cases: 60, concurrency: 30 });
    expect(run.counts.passed).toBe(60);
    expect(tokenRequests()).toMatchObject([
      {
        body: "grant_type=client_credentials&scope=chat+read",
        headers: { authorization: `Basic ${btoa("app:canary-client")}` },
      },
    ]);
    expect(JSON.stringify(await resultsOf(tenant, run))).not.toContain("canary");
  });

  test("a 401 renews the token, once", async () => {
    serve((authorization) => authorization.endsWith("-2"));
    expect((await tryConnector(tenant, withOAuth())).ok).toBe(true);
    serve(() => false);
    expect((await tryConnector(tenant, withOAuth())).error.code).toBe("credentials_refused");
    expect(endpoint.requests.map(({ path }) => path)).toEqual(["/token", "/", "/token", "/", "/", "/token", "/"]);
    expect(endpoint.requests[1].headers["idempotency-key"]).not.toBe(endpoint.requests[3].headers["idempotency-key"]);
  });

  test("an expired token is renewed before it is sent", async () => {
    serve(() => true, 0.001);
    for (const _ of [1, 2]) await tryConnector(tenant, withOAuth({ client_auth: "body" }));
    expect(tokenRequests().map(({ body }) => new URLSearchParams(body).get("client_secret"))).toEqual([
      "canary-client",
      "canary-client",
    ]);
  });

  test("a refusal by the token URL is reported as that, without the secret", async () => {
    endpoint.respond = () => Response.json({ error: "invalid_client", got: "canary-client" }, { status: 400 });
    const result = await tryConnector(tenant, withOAuth());
    expect(result.error).toMatchObject({ code: "oauth_failed", message: expect.stringContaining("invalid_client") });
    expect(JSON.stringify(result)).not.toContain("canary");
  });
});
