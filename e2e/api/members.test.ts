import { expect, test } from "vitest";
import { createClient } from "../../src/client/client.ts";
import { join, newEmail, newTeam, postAuth, signUp } from "../../src/testing/api/accounts.ts";
import { serverForFile } from "../../src/testing/lifetimes.ts";
import { filesContaining } from "../../src/testing/server/store-files.ts";

const MEMBER = "/organizations/{organization}/members/{member}";
const INVITATIONS = "/organizations/{organization}/invitations";
const KEYS = "/projects/{project}/api-keys";

const server = await serverForFile({ openSignup: true });

const codeOf = (call) =>
  call.then(
    () => "done",
    (error) => error.problem.code,
  );

async function team() {
  const { owner, organization, project } = await newTeam(server);
  const params = { organization, project };
  const members = async (user = owner) =>
    (await user.api.get("/organizations/{organization}/members", { params })).items;
  const at = async (user) => ({
    ...params,
    member: (await members(user)).find((it) => it.user.email === user.email).id,
  });
  return {
    owner,
    params,
    members,
    add: (role) => join(server, owner, organization, role),
    invite: (by, body) => by.api.post(INVITATIONS, { params, body }),
    setRole: async (by, user, role) => by.api.patch(MEMBER, { params: await at(user), body: { role } }),
    remove: async (by, user) => by.api.delete(MEMBER, { params: await at(user) }),
    leave: (user) => user.api.delete("/organizations/{organization}/membership", { params }),
    async key(by, body) {
      const made = await by.api.post(KEYS, { params, body: { name: "CI", ...body } });
      return { ...made, api: createClient({ baseUrl: server.url, apiKey: made.key }) };
    },
  };
}

test("an invitation works once, and only for its address", async () => {
  const { owner, invite, params } = await team();
  const [invited, other] = await Promise.all([signUp(server), signUp(server)]);
  const { token, url } = await invite(owner, { email: invited.email.toUpperCase(), role: "viewer" });
  expect(url).toBe(`${server.url}/invitation#token=${token}`);
  const accept = (user) => codeOf(user.api.post("/invitations/accept", { body: { token } }));
  expect(await accept(other)).toBe("invitation_for_another_email");
  const account = { name: "A", email: newEmail(), password: "a long password", invitation: token };
  expect((await postAuth(server, "/sign-up/email", account)).status).toBe(403);
  expect((await Promise.all([accept(invited), accept(invited)])).sort()).toEqual(["done", "invitation_not_found"]);
  expect((await invited.api.get("/organizations/{organization}", { params })).role).toBe("viewer");
  expect(await codeOf(invite(owner, { email: invited.email }))).toBe("already_a_member");
  expect(filesContaining(server.dataDir, token)).toEqual([]);
});

test("an invitation ends when it is withdrawn or replaced, or its maker could no longer make it", async () => {
  const { owner, invite, add, setRole, remove, params } = await team();
  const [demoted, removed] = await Promise.all([add("admin"), add("admin")]);
  const made = await Promise.all([owner, owner, demoted, removed].map((by) => invite(by, { email: newEmail() })));
  await owner.api.delete(`${INVITATIONS}/{invitation}`, { params: { ...params, invitation: made[0].id } });
  const replacement = await invite(owner, { email: made[1].email });
  await setRole(owner, demoted, "member");
  await remove(owner, removed);
  for (const { token } of made) {
    expect(await codeOf(owner.api.post("/invitations/preview", { body: { token } }))).toBe("invitation_not_found");
  }
  expect((await owner.api.get(INVITATIONS, { params })).items).toMatchObject([{ id: replacement.id }]);
});

test("only an owner names, demotes or removes an owner", async () => {
  const { owner, invite, add, setRole, remove, key } = await team();
  const admin = await add("admin");
  expect(await codeOf(setRole(admin, admin, "owner"))).toBe("forbidden");
  expect(await codeOf(setRole(admin, owner, "viewer"))).toBe("forbidden");
  expect(await codeOf(remove(admin, owner))).toBe("forbidden");
  expect(await codeOf(invite(admin, { email: newEmail(), role: "owner" }))).toBe("forbidden");
  expect(await codeOf(key(admin, { role: "owner" }))).toBe("forbidden");
  expect((await setRole(owner, admin, "owner")).role).toBe("owner");
});

test("an organization keeps an owner, even when both of its owners leave at once", async () => {
  const { owner, add, setRole, remove, leave } = await team();
  expect(await codeOf(setRole(owner, owner, "admin"))).toBe("last_owner");
  expect(await codeOf(remove(owner, owner))).toBe("last_owner");
  const owners = [owner, await add("owner")];
  expect((await Promise.all(owners.map((user) => codeOf(leave(user))))).sort()).toEqual(["done", "last_owner"]);
});

test("a key never outranks its maker, and ends when they go", async () => {
  const { owner, add, setRole, remove, key, invite, params } = await team();
  const admin = await add("admin");
  const parent = await key(admin, { role: "admin" });
  const child = await key(parent, { role: "admin" });
  await setRole(owner, admin, "viewer");
  expect((await child.api.get("/me", {})).organizations).toMatchObject([{ role: "viewer" }]);
  await remove(owner, admin);
  const { token } = await invite(owner, { email: admin.email, role: "admin" });
  await admin.api.post("/invitations/accept", { body: { token } });
  for (const { api } of [parent, child])
    expect(await codeOf(api.get("/projects/{project}", { params }))).toBe("api_key_revoked");
});

test("a key is shown once, stored hashed, and works until it is revoked or expires", async () => {
  const { owner, key, params } = await team();
  const [kept, brief] = [
    await key(owner, {}),
    await key(owner, { expires_at: new Date(Date.now() + 4_000).toISOString() }),
  ];
  expect(JSON.stringify(await owner.api.get(KEYS, { params }))).not.toContain(kept.key);
  expect(filesContaining(server.dataDir, kept.key)).toEqual([]);
  expect(await codeOf(kept.api.get("/me", {}))).toBe("done");
  await owner.api.delete(`${KEYS}/{api_key}`, { params: { ...params, api_key: kept.id } });
  expect(await codeOf(kept.api.get("/me", {}))).toBe("api_key_revoked");
  await expect.poll(() => codeOf(brief.api.get("/me", {})), { timeout: 30_000, interval: 500 }).toBe("api_key_expired");
});

test("a key reaches neither its organization nor that one's other projects", async () => {
  const { owner, key, params } = await team();
  const { api } = await key(owner, { role: "owner" });
  const sibling = await owner.api.post("/organizations/{organization}/projects", { params, body: { name: "Other" } });
  expect(await codeOf(api.get("/projects/{project}", { params: { project: sibling.id } }))).toBe("not_found");
  expect(await codeOf(api.get("/organizations/{organization}", { params }))).toBe("sign_in_required");
  expect(await codeOf(api.post("/organizations", { body: { name: "Mine" } }))).toBe("sign_in_required");
});

test("the audit log says who changed members, keys and judges", async () => {
  const { owner, add, setRole, key, params } = await team();
  const member = await add("member");
  await setRole(owner, member, "admin");
  const ci = await key(member, { role: "admin" });
  await ci.api.post("/projects/{project}/judges", {
    params,
    body: { name: "J", provider: "openai", model: "m", api_key: "sk-12345678" },
  });
  const { items } = await owner.api.get("/organizations/{organization}/audit-log", { params, query: { limit: 5 } });
  expect(items).toMatchObject([
    { action: "judge.created", actor: { type: "api_key", id: ci.id } },
    { action: "api_key.created", actor: { type: "user" }, target: { id: ci.id } },
    { action: "member.role_changed", target: { name: member.email }, details: { from: "member", to: "admin" } },
    { action: "member.joined" },
    { action: "member.invited" },
  ]);
  const inProject = await ci.api.get("/projects/{project}/audit-log", { params });
  expect(inProject.items.map(({ action }) => action)).toEqual(["judge.created", "api_key.created", "project.created"]);
});
