import { createHmac, generateKeyPairSync, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { AwsV4Signer } from "aws4fetch";
import { jwtVerify } from "jose";
import { beforeEach, describe, expect, test } from "vitest";
import { activeConnector, editable, saveConnector, tryConnector } from "../../src/testing/api/connectors.ts";
import { resultsOf, runSuite, startSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { mockForFile, serverForFile } from "../../src/testing/lifetimes.ts";
import type { TestProject } from "../../src/testing/server/server.ts";
import { filesContaining } from "../../src/testing/server/store-files.ts";

const server = await serverForFile();
const endpoint = await mockForFile();
let tenant: TestProject;
beforeEach(async () => {
  tenant = await server.newProject();
});

const refused = () => new Response("Who?", { status: 401 });
const sent = (path) => endpoint.requests.filter((request) => request.path === path);
const chats = (count) => Array.from({ length: count }, (_, n) => ({ id: `c${n}`, turns: [`${n}a`, `${n}b`] }));

describe("steps around a call", () => {
  /** Each sign-in ends the one before, as some systems have it. */
  function serveThreads(onTurn = async (_said) => undefined) {
    const system = { token: "", threads: new Map() };
    endpoint.respond = async ({ method, path, headers, json }) => {
      if (path === "/login") {
        await sleep(50);
        if (json().password !== "canary-password") return refused();
        system.token = `canary-${randomUUID()}`;
        return { data: { token: system.token }, refresh: "canary-unused" };
      }
      if (headers.authorization !== `Bearer ${system.token}`) return refused();
      if (path === "/threads") {
        const id = randomUUID();
        system.threads.set(id, []);
        return { id, access_token: `canary-${id}` };
      }
      const id = path.split("/")[2];
      if (headers["x-thread"] !== `canary-${id}`) return new Response("Not yours", { status: 400 });
      if (method === "DELETE") return { deleted: system.threads.delete(id) };
      const said = system.threads.get(id);
      said.push(json().input);
      const answer = `ok ${said.join(" ")}`;
      return (await onTurn(said)) ?? { answer, seen: [headers.authorization, headers["x-thread"]] };
    };
    return system;
  }
  const connector = (password = "canary-password") => ({
    login: { url: `${endpoint.url}/login`, body: JSON.stringify({ password }) },
    headers: [
      { name: "Authorization", value: "Bearer {{login.data.token}}" },
      { name: "X-Thread", value: "{{open.access_token}}" },
    ],
    open: { url: `${endpoint.url}/threads`, body: "{}" },
    url: `${endpoint.url}/threads/{{open.id}}`,
    close: { method: "DELETE", url: `${endpoint.url}/threads/{{open.id}}` },
    response: { actual_output: "answer" },
  });
  async function expectWholeChats(run, count) {
    const answers = (await resultsOf(tenant, run)).map(({ actual_output }) => actual_output);
    expect(answers).toEqual(chats(count).map(({ turns }) => `ok ${turns.join(" ")}`));
  }

  test("one login serves a run and one more follows a 401; each result has a thread; no token is kept", async () => {
    let turns = 0;
    const system = serveThreads(async () => {
      if (++turns === 50) system.token = "expired";
    });
    const run = await runSuite(tenant, { connector: connector(), cases: chats(60), concurrency: 30 });
    await expectWholeChats(run, 60);
    expect([sent("/login").length, system.threads.size]).toEqual([2, 0]);
    const { exchanges } = await tenant.api.get("/projects/{project}/runs/{run}/results/{result}", {
      params: { project: tenant.project, run: run.id, result: "0" },
    });
    expect(exchanges.map(({ step }) => step)).toEqual(["open", undefined, undefined, "close"]);
    expect(filesContaining(server.dataDir, "canary")).toEqual([]);
  });

  test("a thread goes on after a crash, and starts again after a failed turn", async () => {
    const crashed = Promise.withResolvers();
    let hasFailed = false;
    const system = serveThreads(async (said) => {
      if (said.at(-1) === "1b" && !hasFailed) {
        hasFailed = true;
        return new Response("Oops", { status: 500 });
      }
      if (said.join() !== "2a,2b" || crashed.done) return;
      crashed.done = said.pop();
      crashed.resolve();
      await new Promise(() => {});
    });
    const run = await startSuite(tenant, { connector: connector(), cases: chats(3), concurrency: 1 });
    await crashed.promise;
    await server.restart();
    await expectWholeChats(await untilStopped(tenant, run), 3);
    expect([sent("/threads").length, system.threads.size]).toEqual([4, 0]);
  });

  test("a test shows each step, and the Playground keeps its thread", async () => {
    serveThreads();
    const { exchanges } = await tryConnector(tenant, connector());
    expect(exchanges.map(({ step }) => step)).toEqual(["login", "open", undefined, "close"]);
    expect(exchanges[0].response.body).toBe('{"data":{"token":"[secret]"},"refresh":"[secret]"}');
    const { id } = await activeConnector(tenant, connector());
    const say = (body) =>
      tenant.api.post("/projects/{project}/connectors/{connector}/playground", {
        params: { project: tenant.project, connector: id },
        body,
      });
    const first = await say({ input: "one" });
    const second = await say({ input: "two", conversation: first.conversation });
    expect(second.answer.actual_output).toBe("ok one two");
    expect(JSON.stringify([exchanges, first, second])).not.toContain("canary");
  });

  test("a refused password and a missing value are errors that name the step", async () => {
    serveThreads();
    expect((await tryConnector(tenant, connector("wrong-password"))).error.code).toBe("login_failed");
    const { error } = await tryConnector(tenant, { ...connector(), url: `${endpoint.url}/threads/{{open.uuid}}` });
    expect(error).toMatchObject({ code: "open_value_not_found", message: expect.stringContaining("{{open.uuid}}") });
    expect(endpoint.requests.map(({ path }) => path)).toEqual(["/login", "/login", "/threads"]);
  });

  test("a sign-in form's token and cookies are sent back, once for each user", async () => {
    endpoint.respond = ({ method, path, headers, body }) => {
      if (path === "/") return { answer: `ok ${/sid=canary-session-(\w+)/.exec(headers.cookie)?.[1]}` };
      if (method === "GET") {
        return new Response('<input name="csrf" value="c5rf-0a1b2c3d">', { headers: { "set-cookie": "pre=1" } });
      }
      const form = new URLSearchParams(body);
      if (form.get("csrf") !== "c5rf-0a1b2c3d" || headers.cookie !== "pre=1") return refused();
      const cookie = `sid=canary-session-${form.get("user")}; HttpOnly`;
      return new Response(null, { status: 302, headers: { location: "/", "set-cookie": cookie } });
    };
    const login = [
      { method: "GET", url: `${endpoint.url}/login` },
      {
        url: `${endpoint.url}/login`,
        headers: [{ name: "Content-Type", value: "application/x-www-form-urlencoded" }],
        body: 'user={{user}}&csrf={{login.re:value="([^"]+)"}}',
      },
    ];
    const cases = ["ada", "lin", "ada", "lin"].map((user, n) => ({ input: `q${n}`, user }));
    const run = await runSuite(tenant, {
      connector: { url: endpoint.url, login, response: { actual_output: "answer" } },
      cases,
    });
    expect((await resultsOf(tenant, run)).map(({ actual_output }) => actual_output)).toEqual(
      cases.map(({ user }) => `ok ${user}`),
    );
    expect(sent("/login")).toHaveLength(4);
    expect(filesContaining(server.dataDir, "canary")).toEqual([]);
  });
});

describe("signing", () => {
  const signed = async (signing, more = {}) => {
    const result = await tryConnector(tenant, { url: `${endpoint.url}/ask?v=1`, signing, ...more }, { input: "Grüße" });
    expect(result.error).toBeNull();
    return { result, ...endpoint.requests.at(-1) };
  };

  test("an HMAC covers the bytes that are sent, of a form too", async () => {
    const signing = { type: "hmac", secret: "canary-key" };
    const hmac = (...parts) => parts.reduce((sum, part) => sum.update(part), createHmac("sha256", "canary-key"));
    const plain = await signed(signing, { form: { text: [{ name: "q", value: "{{input}}" }] } });
    expect(plain.headers["x-signature"]).toBe(hmac(plain.bytes).digest("hex"));
    const timed = { payload: "{timestamp}.{method}.{path}.{body}", value: "v1={signature}", encoding: "base64" };
    const { headers, bytes } = await signed({ ...signing, ...timed, timestamp_header: "X-Time" });
    expect(headers["x-signature"]).toBe(`v1=${hmac(`${headers["x-time"]}.POST./ask?v=1.`, bytes).digest("base64")}`);
  });

  test("AWS's signature holds for the request as it arrives", async () => {
    const keys = { access_key_id: "AKIDEXAMPLE", secret_access_key: "canary-key", session_token: "canary-session" };
    const place = { region: "eu-west-1", service: "execute-api" };
    const { url, headers, bytes } = await signed({ type: "aws_sigv4", ...keys, ...place });
    const again = { accessKeyId: "AKIDEXAMPLE", secretAccessKey: "canary-key", sessionToken: "canary-session" };
    const request = { method: "POST", url: endpoint.url + url, body: bytes, datetime: headers["x-amz-date"] };
    expect(headers.authorization).toBe(await new AwsV4Signer({ ...again, ...place, ...request }).authHeader());
    expect(headers["x-amz-security-token"]).toBe("canary-session");
  });

  test.each([
    ["RS256", "rsa", { modulusLength: 2048 }, "pkcs1"],
    ["ES256", "ec", { namedCurve: "P-256" }, "sec1"],
    ["EdDSA", "ed25519", {}, "pkcs8"],
  ])("a JWT is signed as %s by such a key, however its lines were pasted", async (alg, type, options, form) => {
    endpoint.respond = ({ headers }) => ({ answer: headers.authorization });
    const { publicKey, privateKey } = generateKeyPairSync(type, options);
    const key = privateKey.export({ type: form, format: "pem" }).replaceAll("\n", "\\n");
    const { result, headers } = await signed({ type: "jwt", key, key_id: "k1", claims: { iss: "tests", aud: "bot" } });
    const verified = await jwtVerify(headers.authorization.slice(7), publicKey, { issuer: "tests", audience: "bot" });
    expect(verified.protectedHeader).toMatchObject({ alg, kid: "k1" });
    expect(result.answer.actual_output).toBe("Bearer [secret]");
  });

  test("a key is a secret that can be rotated, and one that cannot sign is refused on saving", async () => {
    const saved = await activeConnector(tenant, { url: endpoint.url, signing: { type: "jwt", key: "canary-first" } });
    expect(JSON.stringify(saved)).not.toContain("canary");
    const params = { project: tenant.project, connector: saved.id };
    const body = { kind: "signing", name: "key", value: "canary-second" };
    await tenant.api.put("/projects/{project}/connectors/{connector}/secret", { params, body });
    await tenant.api.post("/projects/{project}/connectors/{connector}/playground", { params });
    await jwtVerify(endpoint.requests.at(-1).headers.authorization.slice(7), Buffer.from("canary-second"));
    const signing = { type: "jwt", algorithm: "RS256", key: "not a key" };
    await expect(saveConnector(tenant, { ...editable(saved), signing })).rejects.toMatchObject({
      problem: { code: "invalid_signing", issues: [{ path: "signing.key" }] },
    });
  });
});
