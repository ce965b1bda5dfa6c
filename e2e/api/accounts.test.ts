import { afterAll, beforeAll, describe, expect, test } from "vitest";
import {
  clientWithCookie,
  cookieOf,
  firstOwner,
  join,
  newEmail,
  operatorOf,
  postAuth,
  signUp,
  tokenOf,
} from "../../src/testing/api/accounts.ts";
import { problem } from "../../src/testing/api/problem.ts";
import { type Mock, startMock } from "../../src/testing/mocks/mock-server.ts";
import { startTestServer, type TestServer } from "../../src/testing/server/server.ts";

const account = () => ({ name: "Ada", email: newEmail(), password: "a long password" });
const outcome = async (response) => [response.status, (await response.json()).code];

describe("a new server", () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startTestServer();
  });
  afterAll(() => server.stop());

  test("lets nobody in without a link", async () => {
    const options = await operatorOf(server).get("/sign-in-options", {});
    expect(options).toEqual({ needs_setup: true, open_signup: false, password_reset_by_mail: false, providers: [] });
    expect(await outcome(await postAuth(server, "/sign-up/email", account()))).toEqual([403, "signup_closed"]);
    expect(await outcome(await postAuth(server, "/setup", account()))).toEqual([400, "link_expired"]);
    expect(await outcome(await postAuth(server, "/setup", { ...account(), token: "x" }))).toEqual([
      400,
      "link_expired",
    ]);
    await server.newProject();
    expect(await outcome(await postAuth(server, "/sign-in/first-owner", {}))).toEqual([404, "not_found"]);
  });

  test("the operator's sign-in link leads into the project, once", async () => {
    const { project } = await server.newProject();
    const { url } = await operatorOf(server).post("/operator/sign-in-links", { body: { project } });
    const first = await fetch(url, { redirect: "manual" });
    expect(first.headers.get("location")).toBe(`/projects/${project}`);
    const cookie = cookieOf(first);
    expect((await clientWithCookie(server, cookie).get("/projects/{project}", { params: { project } })).id).toBe(
      project,
    );

    const stranger = await fetch(url, { redirect: "manual" });
    expect([stranger.headers.get("location"), cookieOf(stranger)]).toEqual(["/sign-in?error=link_expired", ""]);
    const again = await fetch(url, { redirect: "manual", headers: { cookie } });
    expect(again.headers.get("location")).toBe(`/projects/${project}`);
  });

  test("of several people with the set-up link, one becomes the first owner", async () => {
    const token = tokenOf(await operatorOf(server).post("/operator/setup-links", {}));
    const replies = await Promise.all([1, 2, 3].map(() => postAuth(server, "/setup", { ...account(), token })));
    const winners = replies.filter((reply) => reply.ok);
    expect(winners).toHaveLength(1);
    const me = await clientWithCookie(server, cookieOf(winners[0])).get("/me", {});
    expect(me).toMatchObject({ user: { name: "Ada", has_password: true } });
    expect(me.organizations[0].role).toBe("owner");
    await expect(operatorOf(server).post("/operator/setup-links", {})).rejects.toMatchObject(
      problem(409, "already_set_up"),
    );
  });

  test("without a mail service, says who can reset a password", async () => {
    const reply = await postAuth(server, "/request-password-reset", { email: newEmail() });
    expect(await outcome(reply)).toEqual([409, "mail_not_configured"]);
  });
});

describe("accounts", () => {
  let server: TestServer;
  let mail: Mock;
  const signIn = (email, password, headers) => postAuth(server, "/sign-in/email", { email, password }, headers);
  beforeAll(async () => {
    mail = await startMock(() => ({}));
    const bindings = {
      MAIL_URL: mail.url,
      MAIL_TOKEN: "mail-token",
      MAIL_FROM: "a@example.com",
      PUBLIC_URL: "https://evals.example.com",
    };
    server = await startTestServer({ openSignup: true, trustProxy: true, bindings });
  });
  afterAll(() => Promise.all([server.stop(), mail.close()]));

  test("the first owner starts with an organization, and can invite", async () => {
    const owner = await firstOwner(server);
    const [{ id }] = (await owner.api.get("/me", {})).organizations;
    const member = await join(server, owner, id, "member");
    expect((await member.api.get("/me", {})).organizations).toMatchObject([{ id, role: "member" }]);
  });

  test("signs in whatever the case of the address, with a cookie that scripts cannot read, and out again", async () => {
    const { email, password } = await signUp(server);
    const reply = await signIn(` ${email.toUpperCase()}`, password);
    expect(reply.headers.getSetCookie()[0]).toMatch(/^__Secure-(?=.*HttpOnly)(?=.*; Secure)(?=.*SameSite=Lax)/);
    const cookie = cookieOf(reply);
    const api = clientWithCookie(server, cookie);
    await postAuth(server, "/update-user", { name: "Grace" }, { cookie });
    expect((await api.get("/me", {})).user).toMatchObject({ email, name: "Grace" });
    await postAuth(server, "/sign-out", {}, { cookie });
    await expect(api.get("/me", {})).rejects.toMatchObject(problem(401, "unauthenticated"));
    expect(await outcome(await postAuth(server, "/update-user", { name: "X" }, { cookie }))).toEqual([
      401,
      "unauthenticated",
    ]);
  });

  test("names what is wrong with a sign-up", async () => {
    const { email } = await signUp(server);
    expect(await outcome(await postAuth(server, "/sign-up/email", { ...account(), email }))).toEqual([
      409,
      "email_taken",
    ]);
    const short = await postAuth(server, "/sign-up/email", { ...account(), password: "short" });
    expect((await short.json()).detail).toBe("password: Use at least 8 characters.");
  });

  test("answers a wrong password and an unknown address alike", async () => {
    const { email } = await signUp(server);
    const [known, unknown] = await Promise.all([email, newEmail()].map((address) => signIn(address, "wrong password")));
    expect([known.status, await known.json()]).toEqual([401, await unknown.json()]);
  });

  test("ten wrong passwords shut out that address, but not the account's owner elsewhere", async () => {
    const { email, password } = await signUp(server);
    const from = (address) => ({ "x-forwarded-for": address });
    const replies = await Promise.all(Array.from({ length: 12 }, () => signIn(email, "wrong", from("192.0.2.1"))));
    expect(replies.map((reply) => reply.status).sort()).toEqual([...Array(10).fill(401), 429, 429]);
    const refused = await signIn(email, password, from("192.0.2.1"));
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await signIn(email, password, from("192.0.2.2"))).status).toBe(200);
  });

  test("another site's page can neither use the cookie nor sign a browser in", async () => {
    const { cookie, email, password } = await signUp(server);
    const create = (headers) =>
      fetch(`${server.url}/api/v1/organizations`, {
        method: "POST",
        headers: { cookie, ...headers },
        body: '{"name":"A"}',
      });
    const foreign = [
      { origin: "https://other.example.com" },
      { origin: "null" },
      { origin: "https://blog.evals.example.com", "sec-fetch-site": "same-site" },
      { "sec-fetch-site": "cross-site" },
    ];
    for (const headers of foreign) {
      expect(await outcome(await create(headers))).toEqual([403, "cross_site_request"]);
      expect(await outcome(await signIn(email, password, headers))).toEqual([403, "cross_site_request"]);
    }
    for (const headers of [{}, { origin: "https://evals.example.com" }, { origin: server.url }]) {
      expect((await create(headers)).status).toBe(201);
    }
  });

  test("a mailed link resets the password once, and ends every session and other link", async () => {
    const user = await signUp(server);
    const other = await operatorOf(server).post("/operator/password-resets", { body: { email: user.email } });
    for (const email of [newEmail(), user.email]) {
      expect((await postAuth(server, "/request-password-reset", { email })).status).toBe(200);
    }
    await expect.poll(() => mail.requests.length, { timeout: 30_000 }).toBe(1);
    expect(mail.requests[0].headers.authorization).toBe("Bearer mail-token");
    const { to, text } = mail.requests[0].json();
    const [url] = text.match(/https:\/\/evals\.example\.com\/reset-password\S+/);
    expect(to).toBe(user.email);

    const reset = (link) =>
      postAuth(server, "/reset-password", { token: tokenOf(link), newPassword: "another password" });
    expect((await reset({ url })).status).toBe(200);
    for (const link of [{ url }, other]) expect(await outcome(await reset(link))).toEqual([400, "link_expired"]);
    await expect(user.api.get("/me", {})).rejects.toMatchObject(problem(401, "unauthenticated"));
    expect((await signIn(user.email, user.password)).status).toBe(401);
    expect((await signIn(user.email, "another password")).status).toBe(200);
  });

  test("changing the password takes the old one, and ends other sessions", async () => {
    const user = await signUp(server);
    const cookie = cookieOf(await signIn(user.email, user.password));
    const change = (currentPassword) =>
      postAuth(server, "/change-password", { currentPassword, newPassword: "another password" }, { cookie });
    expect(await outcome(await change("wrong"))).toEqual([400, "wrong_password"]);
    const changed = await change(user.password);
    expect((await clientWithCookie(server, cookieOf(changed)).get("/me", {})).user.email).toBe(user.email);
    await expect(user.api.get("/me", {})).rejects.toMatchObject(problem(401, "unauthenticated"));
  });

  test("logs no address, password or token", () => {
    expect(server.logs()).toContain("/api/auth/sign-in/email");
    expect(server.logs()).not.toMatch(/@example\.com|horse battery|another password|token=/);
  });
});
