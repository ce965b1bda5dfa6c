import { expect, test, vi } from "vitest";
import { draftFor, untilDrafted } from "../../src/testing/api/drafting.ts";
import { judgeForFile, serverForFile } from "../../src/testing/lifetimes.ts";
import { FAKE_JUDGE_KEY } from "../../src/testing/mocks/fake-judge.ts";

const DRAFTINGS = "/projects/{project}/draftings";
const DRAFTING = `${DRAFTINGS}/{drafting}`;

const server = await serverForFile();
const judge = await judgeForFile(draftFor);

const documents = ["boots", "tents", "skis"].map((name, place) => ({
  name: `${name}.txt`,
  text: [1, 2, 3, 4]
    .map((n) => `# Part ${n}\n\nThe ${name}${n} may be returned for ${place + 1}${n} days.`)
    .join("\n\n"),
}));

async function start(changes = {}, settings = {}) {
  const team = await server.newProject();
  const body = { documents, count: 10, judge: { ...judge.definition(), ...settings }, ...changes };
  const { id } = await team.api.post(DRAFTINGS, { params: team, body });
  return { ...team, drafting: id, stopped: () => untilDrafted(team, id) };
}

test("drafts cost what was forecast, and enter a dataset only when accepted", async () => {
  const team = await start();
  const { api } = team;
  const forecast = await api.post("/projects/{project}/drafting-forecasts", {
    params: team,
    body: { documents, count: 10 },
  });
  const { counts, calls, drafts, ...rest } = await team.stopped();
  expect(counts).toEqual({ total: 10, drafted: 10, left_out: 0, errored: 0 });
  expect([forecast.calls, calls, judge.requests.length]).toEqual([12, 12, 12]);
  expect(new Set(drafts.items.map(({ source }) => source.split(",")[0])).size).toBe(3);
  expect(JSON.stringify(rest)).not.toContain(FAKE_JUDGE_KEY);
  expect((await api.get("/projects/{project}/datasets", { params: team })).items).toEqual([]);

  const accept = (dataset, chosen, headers = {}) =>
    api.post(`${DRAFTING}/accept`, { params: team, headers, body: { dataset, drafts: chosen } });
  const [first, last] = [drafts.items[0], drafts.items.at(-1)];
  const { id: dataset } = await accept({ name: "Drafted" }, [{ id: first.id, expected_output: "A month" }]);
  const click = () => accept("Drafted", [{ id: first.id }, { id: last.id }], { "idempotency-key": "twice" });
  const [once, again] = await Promise.all([click(), click()]);
  expect(again).toEqual(once);
  await expect(accept(dataset, [{ id: last.id }])).rejects.toThrow("already");
  await api.delete(DRAFTING, { params: team });
  const { items } = await api.get("/projects/{project}/datasets/{dataset}/cases", { params: { ...team, dataset } });
  expect(items).toMatchObject([
    {
      input: first.input,
      expected_output: "A month",
      tags: ["model-labelled"],
      variables: { source_quote: first.quote },
    },
    { input: last.input, tags: ["model-labelled", "unanswerable"] },
  ]);
  await expect(api.get(DRAFTING, { params: team })).rejects.toThrow("no such drafting");
});

test("a judge that repeats itself or invents quotes gives no such draft", async () => {
  judge.respond = (request) => {
    const reply = JSON.parse(draftFor(request));
    const flaw = reply.quote.includes("skis")
      ? { quote: "Skis are never taken back." }
      : { question: "How long are returns?" };
    return JSON.stringify({ ...reply, ...flaw });
  };
  const { counts, drafts } = await (await start({ count: 3, unanswerable_share: 0 })).stopped();
  expect(counts).toMatchObject({ drafted: 1, left_out: 2 });
  expect(drafts.missing.map(({ code }) => code).sort()).toEqual(["near_duplicate", "quote_not_found"]);
});

test("throttling is waited out, spent credit pauses, and resuming finishes", async () => {
  const refusals = [
    { status: 429, headers: { "retry-after-ms": "50" }, body: {} },
    { status: 429, body: { error: { code: "insufficient_quota", message: "Spent" } } },
  ];
  judge.respond = (request) => refusals.shift() ?? draftFor(request);
  const team = await start({ count: 3, unanswerable_share: 0 }, { concurrency: 1 });
  expect(await team.stopped()).toMatchObject({ status: "paused", pause_reason: { code: "judge_quota_exhausted" } });
  await team.api.post(`${DRAFTING}/resume`, { params: team });
  expect(await team.stopped()).toMatchObject({ status: "completed", counts: { drafted: 3 } });
});

test("a case whose call is refused errors, and is redone alone", async () => {
  judge.respond = (request) => (request.prompt.includes("tents") ? { status: 400, body: {} } : draftFor(request));
  const team = await start({ count: 3, unanswerable_share: 0 });
  expect((await team.stopped()).counts).toMatchObject({ drafted: 2, errored: 1 });
  judge.respond = draftFor;
  await team.api.post(`${DRAFTING}/resume`, { params: team });
  expect([(await team.stopped()).counts, judge.requests.length]).toMatchObject([{ drafted: 3, errored: 0 }, 4]);
});

test("the organization's daily calls hold", async () => {
  const team = await server.newProject();
  await fetch(`${server.url}/api/v1/operator/organizations/${team.organization}/quotas`, {
    method: "PATCH",
    headers: { authorization: `Bearer ${server.operatorToken}`, "content-type": "application/json" },
    body: JSON.stringify({ calls_per_day: 4 }),
  });
  const { id } = await team.api.post(DRAFTINGS, {
    params: team,
    body: { documents, count: 10, judge: judge.definition() },
  });
  expect([(await untilDrafted(team, id)).status, judge.requests.length]).toEqual(["paused", 4]);
});

test("a crash repeats only the call that was open", async () => {
  judge.respond = (request) => (judge.requests.length === 5 ? new Promise(() => {}) : draftFor(request));
  const team = await start({}, { concurrency: 1 });
  await vi.waitUntil(() => judge.requests.length === 5, 10_000);
  await server.restart();
  expect([(await team.stopped()).counts.drafted, judge.requests.length]).toEqual([10, 13]);
});
