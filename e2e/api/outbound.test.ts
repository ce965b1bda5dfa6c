import dns from "node:dns/promises";
import { afterEach, expect, test, vi } from "vitest";
import { mockForFile, serverForFile } from "../../src/testing/lifetimes.ts";

// The only address that these tests name is their own mock's.

const mock = await mockForFile(({ path }) =>
  path === "/moved" ? Response.redirect(`${mock.url}/target`, 307) : { answer: "ok" },
);
const closed = await serverForFile({ allowNetwork: [] });
afterEach(() => vi.restoreAllMocks());

/** A refusal may come as an error or inside a test's result. */
async function attempt(server, path, body) {
  const { api, project } = await server.newProject();
  const reply = await api
    .post(`/projects/{project}/${path}`, { params: { project }, body })
    .catch((error) => error.problem);
  return JSON.stringify(reply);
}
const testConnector = (server, connector) => attempt(server, "connectors/test", { connector });

test("connectors, token addresses, judges and webhooks are all refused a private address, with advice", async () => {
  const { url } = mock;
  const replies = [
    await testConnector(closed, { url }),
    await testConnector(closed, { url, oauth: { token_url: `${url}/token`, client_id: "a", client_secret: "b" } }),
    await attempt(closed, "judges/test", { definition: { provider: "openai_compatible", base_url: url, model: "m" } }),
    await attempt(closed, "webhooks", { url }),
  ];
  for (const reply of replies) expect(reply).toMatch(/127\.0\.0\.1 is not a public address.*--allow-network/);
  expect(mock.requests).toEqual([]);
});

test("a name is refused for the address that it resolves to", async () => {
  vi.spyOn(dns, "lookup").mockResolvedValue([{ address: "127.0.0.1", family: 4 }]);
  const reply = await testConnector(closed, { url: mock.url.replace("127.0.0.1", "bot.example.test") });
  expect(reply).toContain("bot.example.test resolves to 127.0.0.1");
  expect(mock.requests).toEqual([]);
});

test("workerd's filter holds even if the Worker's guard lets an address through", async () => {
  await closed.restart({ bindings: { ALLOW_NETWORK: "127.0.0.1" } });
  const reply = await testConnector(closed, { url: mock.url });
  expect(reply).not.toContain("is not a public address");
  expect(mock.requests).toEqual([]);
});

test("an allowed range is called, and a redirect is not followed", async () => {
  await closed.restart({ allowNetwork: ["127.0.0.1/32"] });
  expect(await testConnector(closed, { url: `${mock.url}/moved` })).toContain("307");
  expect(mock.requests.map(({ path }) => path)).toEqual(["/moved"]);
});
