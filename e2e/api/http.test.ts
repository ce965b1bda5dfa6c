import { expect, test } from "vitest";
import { operatorOf } from "../../src/testing/api/accounts.ts";
import { serverForFile } from "../../src/testing/lifetimes.ts";

const server = await serverForFile();

const get = (path, init) => fetch(server.url + path, init);

test("the health route needs no key", async () => {
  expect(await (await get("/api/v1/health")).json()).toMatchObject({ status: "ok" });
});

test("pages, data and errors all carry the security headers, and no policy allows inline or foreign code", async () => {
  for (const path of ["/", "/api/v1/docs", "/api/v1/health", "/api/v1/me", "/api/auth/get-session", "/api/nothing"]) {
    const headers = Object.fromEntries((await get(path)).headers);
    expect(headers, path).toMatchObject({ "x-content-type-options": "nosniff", "x-frame-options": "DENY" });
    expect(headers["content-security-policy"], path).toMatch(/^default-src 'none'.*frame-ancestors 'none'/);
    expect(headers["content-security-policy"], path).not.toMatch(/unsafe|\*|:/);
    expect(headers["access-control-allow-origin"], path).toBeUndefined();
  }
});

test("an uploaded page is served only as a download, which could run nothing", async () => {
  const { api, project } = await server.newProject();
  const { id: dataset } = await api.post("/projects/{project}/datasets", {
    params: { project },
    body: { name: "D", cases: [{ input: "a" }] },
  });
  const { id: document } = await api.post("/projects/{project}/datasets/{dataset}/documents", {
    params: { project, dataset },
    query: { name: "page.html" },
    headers: { "content-type": "text/html" },
    upload: "<h1>Hello</h1>",
  });
  const { headers } = await api.get("/projects/{project}/documents/{document}", { params: { project, document } });
  expect(headers.get("content-disposition")).toMatch(/^attachment/);
  expect(headers.get("content-security-policy")).toContain("sandbox");
  expect(headers.get("cache-control")).toBe("no-store");
});

test("a request's line in the log has its id, actor and route, and nothing that the user wrote", async () => {
  const { project, apiKey } = await server.newProject();
  const reply = await get(`/api/v1/projects/${project}/datasets/private-name?search=private-words`, {
    headers: { authorization: `Bearer ${apiKey}` },
  });
  const id = reply.headers.get("x-request-id");
  await expect.poll(() => server.logs(), { timeout: 30_000 }).toContain(id);
  const line = server
    .logs()
    .split("\n")
    .find((it) => it.includes(id));
  expect(JSON.parse(line)).toMatchObject({
    event: "request",
    route: "/api/v1/projects/:project/datasets/:dataset",
    status: 404,
    code: "not_found",
    project,
    actor: expect.stringMatching(/^key_/),
  });
  expect(server.logs()).not.toMatch(/private-|plk_/);
});

test("too many requests get 429 with Retry-After, and other tenants go on", async () => {
  const [busy, calm] = [await server.newProject(), await server.newProject()];
  const quotas = { params: { organization: busy.organization }, body: { requests_per_minute: 3 } };
  await operatorOf(server).patch("/operator/organizations/{organization}/quotas", quotas);
  const read = ({ apiKey }) => get("/api/v1/me", { headers: { authorization: `Bearer ${apiKey}` } });
  const replies = await Promise.all([busy, busy, busy, busy].map(read));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 200, 429]);
  expect(Number(replies.find(({ ok }) => !ok).headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await read(calm)).status).toBe(200);
});
