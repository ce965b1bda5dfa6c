import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { resultsOf, startSuite } from "../../src/testing/api/runs.ts";
import { judgeForFile, mockForFile, serverForFile } from "../../src/testing/lifetimes.ts";
import type { MockRequest } from "../../src/testing/mocks/mock-server.ts";

const KILLS = 20;
const CASES = 150;
const CONCURRENCY = 3;
const KINDS = { plain: 1, jobs: 1, chat: 3, judged: 1, judge: 1 };

/** The calls of each kind, with the life of the server that made them. */
const calls: { kind: string; what: string; key?: string; life: number }[] = [];
let life = 0;
/** Each life answers a part of each run and then hangs, so that every kill meets calls in flight. */
let answersLeft: Record<string, number> = {};

async function receive(kind: string, what: string, request?: MockRequest) {
  calls.push({ kind, what, key: request?.headers["idempotency-key"], life });
  if (life < KILLS && answersLeft[kind]-- <= 0) await new Promise(() => {});
  await sleep(what.length % 7);
}

const server = await serverForFile();
const judge = await judgeForFile(async ({ body }) => {
  await receive("judge", /about q\d+/.exec(JSON.stringify(body))[0]);
  return "10";
});
const endpoint = await mockForFile(async (request) => {
  const [, kind, job] = request.path.split("/");
  if (job) return { status: "done", answer: `ok about ${job}` };
  const { input, history = [] } = request.json();
  await receive(kind, input, request);
  return { id: input, answer: `ok about ${input}${history.length > 0 ? ` after ${history.length - 1}` : ""}` };
});

test(`plain, polled, conversation and judged runs finish by themselves after ${KILLS} kills`, {
  timeout: 400_000,
}, async () => {
  const tenant = await server.newProject();
  const suite = (kind: string, connector = {}, more = {}) => ({
    cases: CASES,
    concurrency: CONCURRENCY,
    connector: { url: `${endpoint.url}/${kind}`, max_retries: 0, response: { actual_output: "answer" }, ...connector },
    ...more,
  });
  const allow = () => {
    answersLeft = Object.fromEntries(Object.entries(KINDS).map(([kind, turns]) => [kind, turns * (2 + (life % 4))]));
    answersLeft.judged += 1;
  };
  allow();
  const polling = {
    status_url: `${endpoint.url}/jobs/{{response.id}}`,
    status_field: "status",
    interval_ms: 20,
    timeout_seconds: 600,
  };
  const turns = Array.from({ length: CASES }, (_, n) => ({
    id: `q${n}`,
    turns: [1, 2, 3].map((turn) => `q${n}.${turn}`),
  }));
  const evaluators = [{ id: "rated", type: "custom", eval_prompt: "Rate from 0 to 10: {response}" }];
  const runs = await Promise.all([
    startSuite(tenant, suite("plain")),
    startSuite(tenant, suite("jobs", { polling })),
    startSuite(
      tenant,
      suite("chat", { body: '{"input":"{{input}}","history":"{{conversation.messages}}"}' }, { cases: turns }),
    ),
    startSuite(
      tenant,
      suite("judged", {}, { evaluators, judge: { ...judge.definition(), cache: false, concurrency: CONCURRENCY } }),
    ),
  ]);

  for (; life < KILLS; ) {
    // No request reaches a run between kills: its alarm alone must wake it.
    await vi.waitUntil(() => Object.values(answersLeft).every((left) => left <= 0), { timeout: 60_000, interval: 2 });
    await server.restart({}, () => {
      life += 1;
      allow();
    });
  }
  const listRuns = () =>
    tenant.api.get("/projects/{project}/runs", { params: { project: tenant.project }, query: { status: "completed" } });
  await vi.waitUntil(async () => (await listRuns()).items.length === runs.length, { timeout: 90_000, interval: 250 });

  const results = await Promise.all(runs.map((run) => resultsOf(tenant, run)));
  const ids = Array.from({ length: CASES }, (_, n) => `q${n}`);
  for (const ofRun of results)
    expect(ofRun.map(({ case_id, status }) => [case_id, status])).toEqual(ids.map((id) => [id, "passed"]));
  expect(results[2].map((result) => result.actual_output)).toEqual(ids.map((id) => `ok about ${id}.3 after 4`));

  for (const [kind, perCase] of Object.entries(KINDS)) {
    const byQuestion = [
      ...Map.groupBy(
        calls.filter((call) => call.kind === kind),
        (call) => call.what,
      ).values(),
    ];
    const wasted = byQuestion.flatMap((asked) => asked.slice(0, -1));
    expect(byQuestion).toHaveLength(CASES * perCase);
    expect(wasted.length).toBeGreaterThan(0);
    for (const ofOneKill of Map.groupBy(wasted, (call) => call.life).values())
      expect(ofOneKill.length).toBeLessThanOrEqual(CONCURRENCY);
    for (const asked of byQuestion) expect(new Set(asked.map((call) => call.key)).size).toBe(1);
  }
});
