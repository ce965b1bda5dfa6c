import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { workspace } from "../../src/testing/cli/cli.ts";

const PUBLIC_URL = "https://evals.example.com";

/** Passes requests on as a proxy that ends TLS does, with the server's own address as the host. */
async function startProxy(target: string): Promise<string> {
  const proxy = createServer((incoming, response) => {
    const forwarded = { host: new URL(target).host, "x-forwarded-for": "203.0.113.7", "x-forwarded-proto": "https" };
    const options = { method: incoming.method, headers: { ...incoming.headers, ...forwarded } };
    incoming.pipe(
      request(target + incoming.url, options, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}

test("behind a proxy, cookies are secure, links are public, and only the public origin may write", async () => {
  const server = workspace().start(`serve --port 0 --public-url ${PUBLIC_URL} --trust-proxy`);
  const proxy = await startProxy(await server.printed(/(?<=is serving )http:\S+/));
  const token = await server.printed(/(?<=setup#token=)\S+(?=\n)/);
  const post = (path: string, body: object, headers = {}) =>
    fetch(proxy + path, {
      method: "POST",
      headers: { "content-type": "application/json", origin: PUBLIC_URL, ...headers },
      body: JSON.stringify(body),
    });

  const owner = { name: "Owner", email: "owner@example.com", password: "correct horse battery", token };
  const [setCookie = ""] = (await post("/api/auth/setup", owner)).headers.getSetCookie();
  expect(setCookie).toContain("Secure");
  const cookie = setCookie.split(";")[0];
  const { id } = await (await post("/api/v1/organizations", { name: "Team" }, { cookie })).json();
  const invitation = await post(`/api/v1/organizations/${id}/invitations`, { email: "new@example.com" }, { cookie });
  expect((await invitation.json()).url).toContain(`${PUBLIC_URL}/`);
  const foreign = await post("/api/v1/organizations", { name: "Other" }, { cookie, origin: "https://example.org" });
  expect(foreign.status).toBe(403);
});
