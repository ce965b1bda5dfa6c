import { afterAll, expect, test } from "vitest";
import { clientWithCookie, cookieOf, firstOwner, newEmail, postAuth } from "../../src/testing/api/accounts.ts";
import { serverForFile } from "../../src/testing/lifetimes.ts";
import { startFakeIdentityProvider } from "../../src/testing/mocks/fake-identity-provider.ts";
import { filesContaining } from "../../src/testing/server/store-files.ts";

const idp = await startFakeIdentityProvider();
afterAll(idp.close);
const basicOnly = await startFakeIdentityProvider("client_secret_basic");
afterAll(basicOnly.close);
const common = { issuer: idp.url, client_id: "plumbline", client_secret: "client-secret" };
const providers = [
  { ...common, id: "public", name: "Public" },
  { ...common, id: "company", name: "Company", open_signup: true },
  { ...common, id: "broken", name: "Broken", issuer: `${idp.url}/nowhere` },
  { ...common, id: "basic", name: "Basic", issuer: basicOnly.url, open_signup: true },
];
const server = await serverForFile({ bindings: { OIDC_PROVIDERS: JSON.stringify(providers) } });
const owner = await firstOwner(server);

const person = (email = newEmail()) => ({ sub: `id of ${email}`, email, email_verified: true, name: "Lin" });

async function signInWith(provider, claims, { path = "/sign-in/social", cookie = "", sameBrowser = true } = {}) {
  const started = await postAuth(server, path, { provider, callbackURL: "/invitation#token=t" }, { cookie });
  const back = (provider === "basic" ? basicOnly : idp).approve((await started.json()).url, claims);
  const headers = { cookie: sameBrowser ? `${cookie}; ${cookieOf(started)}` : "" };
  const ended = await fetch(back, { redirect: "manual", headers });
  const location = new URL(ended.headers.get("location"), server.url);
  const api = clientWithCookie(server, cookieOf(ended));
  const user = await api.get("/me", {}).then(
    (me) => me.user,
    () => null,
  );
  return { api, user, location, error: location.searchParams.get("error") };
}

test("a provider with open sign-up makes an account once, and its tokens are not kept", async () => {
  const claims = person();
  const first = await signInWith("company", claims);
  expect(first.user).toMatchObject({ email: claims.email, name: "Lin", has_password: false });
  expect(first.location.href).toBe(`${server.url}/invitation#token=t`);
  expect((await signInWith("company", claims)).user.id).toBe(first.user.id);
  expect(filesContaining(server.dataDir, "provider-access-token")).toEqual([]);
});

test("a provider that takes the client's secret only as Basic credentials gets it so", async () => {
  const claims = person();
  expect((await signInWith("basic", claims)).user).toMatchObject({ email: claims.email });
});

test("another provider admits only the invited, and only with an address that it has verified", async () => {
  const claims = person();
  expect(await signInWith("public", claims)).toMatchObject({ user: null, error: "signup_closed" });
  const [{ id: organization }] = (await owner.api.get("/me", {})).organizations;
  const invitation = { params: { organization }, body: { email: claims.email } };
  const { token } = await owner.api.post("/organizations/{organization}/invitations", invitation);
  const unverified = await signInWith("public", { ...claims, email_verified: false });
  expect(unverified).toMatchObject({ user: null, error: "email_not_verified" });
  const { api } = await signInWith("public", claims);
  expect(await api.post("/invitations/accept", { body: { token } })).toMatchObject({
    id: organization,
    role: "member",
  });
});

test("an equal address does not take over an account, until its owner links the provider", async () => {
  const claims = person(owner.email);
  expect(await signInWith("company", claims)).toMatchObject({ user: null, error: "account_not_linked" });
  expect((await signInWith("company", claims, { path: "/link-social", cookie: owner.cookie })).error).toBeNull();
  expect((await signInWith("company", claims)).user).toMatchObject({ email: owner.email, has_password: true });
});

test.each([{ aud: "another app" }, { nonce: "another sign-in" }, { iss: "https://example.com" }, { exp: 1 }])(
  "an ID token with %o signs nobody in",
  async (wrong) => {
    const { user, location } = await signInWith("company", { ...person(), ...wrong });
    expect([user, location.pathname]).toEqual([null, "/sign-in"]);
  },
);

test("a sign-in that another browser began signs nobody in", async () => {
  expect((await signInWith("company", person(), { sameBrowser: false })).user).toBeNull();
});

test("does not send people on to another site", async () => {
  const reply = await postAuth(server, "/sign-in/social", { provider: "company", callbackURL: "https://example.com" });
  expect((await reply.json()).code).toBe("invalid_callback_url");
});

test("a provider that cannot be read says so, and the list shows no client secret", async () => {
  const reply = await postAuth(server, "/sign-in/social", { provider: "broken" });
  expect([reply.status, (await reply.json()).code]).toEqual([503, "provider_unavailable"]);
  expect((await owner.api.get("/sign-in-options", {})).providers[0]).toEqual({ id: "public", name: "Public" });
});
