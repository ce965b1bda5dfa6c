import { expect, test } from "vitest";
import { problem } from "../../src/testing/api/problem.ts";
import { judgeForFile, sharedServer } from "../../src/testing/lifetimes.ts";
import { FAKE_JUDGE_KEY } from "../../src/testing/mocks/fake-judge.ts";

const JUDGES = "/projects/{project}/judges";
const JUDGE = "/projects/{project}/judges/{judge}";
const TEST = "/projects/{project}/judges/{judge}/test";

const server = await sharedServer();
const agree = () => '{"reason":"It does.","correct":true}';
const fake = await judgeForFile(agree);
const other = await judgeForFile(agree);
const team = await server.newProject();

async function save(name: string) {
  const body = { name, ...fake.definition() };
  const saved = await team.api.post(JUDGES, { params: team, body });
  return { saved, params: { project: team.project, judge: saved.id }, keyless: { ...body, api_key: undefined } };
}

test("a saved judge never returns its key, and remembers its last test until it is edited", async () => {
  const { saved, params, keyless } = await save("Main");
  expect(saved).toMatchObject({ has_api_key: true, timeout_seconds: 60, max_retries: 2, last_test: null });
  const result = await team.api.post(TEST, { params });
  const list = await team.api.get(JUDGES, { params });
  expect(list.items[0].last_test).toEqual({ ...result, ok: true });
  expect(JSON.stringify([saved, list])).not.toContain(FAKE_JUDGE_KEY);

  const edited = await team.api.put(JUDGE, { params, body: { ...keyless, model: "newer" } });
  expect(edited).toMatchObject({ has_api_key: true, last_test: null });
  expect(await team.api.post(TEST, { params })).toMatchObject({ ok: true, call: { model: "newer" } });
});

test("a stored key is never sent to another origin", async () => {
  const { params, keyless } = await save("Moving");
  const moved = { ...keyless, base_url: other.definition().base_url };
  await expect(team.api.put(JUDGE, { params, body: moved })).rejects.toMatchObject(problem(400, "judge_key_required"));

  const tryAt = (base_url) =>
    team.api.post(`${JUDGES}/test`, {
      params,
      body: { judge: params.judge, definition: { ...keyless, name: undefined, base_url } },
    });
  expect((await tryAt(keyless.base_url)).ok).toBe(true);
  expect((await tryAt(moved.base_url)).ok).toBe(false);
  await team.api.put(JUDGE, { params, body: { ...moved, api_key: null } });
  await team.api.post(TEST, { params });
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
});

test("a key pasted with its scheme and a line break still works", async () => {
  const definition = { ...fake.definition(), api_key: `Bearer ${FAKE_JUDGE_KEY}\n` };
  expect((await team.api.post(`${JUDGES}/test`, { params: team, body: { definition } })).ok).toBe(true);
});

test("names are unique, and a deleted judge is gone", async () => {
  const { params } = await save("Twice");
  await expect(save("Twice")).rejects.toMatchObject(problem(409, "name_taken"));
  await team.api.delete(JUDGE, { params });
  await expect(team.api.get(JUDGE, { params })).rejects.toMatchObject(problem(404, "not_found"));
});

test("another project can neither test a judge nor borrow its key", async () => {
  const { saved } = await save("Private");
  const stranger = await server.newProject();
  const params = { project: stranger.project, judge: saved.id };
  const body = { judge: saved.id, definition: { ...fake.definition(), api_key: "" } };
  await expect(stranger.api.post(TEST, { params })).rejects.toMatchObject(problem(404, "not_found"));
  await expect(stranger.api.post(`${JUDGES}/test`, { params, body })).rejects.toMatchObject(problem(404, "not_found"));
});

test.each([
  [{ base_url: undefined }, "base_url: Give the server's address"],
  [{ base_url: "127.0.0.1:11434" }, "base_url: Give a whole address"],
  [{ base_url: "http://127.0.0.1/v1?key=abc" }, "A key goes in api_key"],
  [{ provider: "azure", api_key: "" }, "api_key: A judge at"],
  [{ provider: "anthropic", embedding_model: "any" }, "embedding_model: Anthropic has no"],
  [{ api_key: "sk-\u201Cquoted\u201D" }, "api_key: The key has"],
  [{ apikey: "x" }, 'Did you mean "api_key"?'],
])("%j is refused with the place and the fix", async (changes, message) => {
  const body = { name: "Wrong", ...fake.definition(), ...changes };
  await expect(team.api.post(JUDGES, { params: team, body })).rejects.toThrow(message);
});
