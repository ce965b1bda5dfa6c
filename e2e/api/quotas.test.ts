import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { operatorOf } from "../../src/testing/api/accounts.ts";
import { runSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { mockForTest, serverForFile } from "../../src/testing/lifetimes.ts";

const QUOTAS = "/operator/organizations/{organization}/quotas";

const server = await serverForFile({ bindings: { DEFAULT_QUOTAS: '{"open_calls": 700}' } });

async function tenantWith(quotas) {
  const tenant = await server.newProject();
  const calls = { open: 0, most: 0 };
  const endpoint = await mockForTest(async () => {
    calls.open += 1;
    calls.most = Math.max(calls.most, calls.open);
    await sleep(30);
    calls.open -= 1;
    return { answer: "ok" };
  });
  const params = { organization: tenant.organization, project: tenant.project };
  const set = (body) => operatorOf(server).patch(QUOTAS, { params, body });
  await set(quotas);
  const connector = { url: endpoint.url, response: { actual_output: "answer" } };
  return { tenant, params, set, calls, endpoint, connector, report: () => operatorOf(server).get(QUOTAS, { params }) };
}

test("a run past the day's calls pauses and says so, and goes on once the operator raises them", async () => {
  const { tenant, params, set, connector, endpoint, report } = await tenantWith({ calls_per_day: 5 });
  const paused = await runSuite(tenant, { connector, cases: 12 });
  expect(paused.status).toBe("paused");
  expect(JSON.stringify(paused)).toMatch(/quota/);
  await expect(
    tenant.api.post("/projects/{project}/connectors/test", { params, body: { connector } }),
  ).rejects.toMatchObject({ problem: { status: 429 } });
  expect(endpoint.requests).toHaveLength(5);

  expect((await set({ calls_per_day: 100 })).limits).toMatchObject({ calls_per_day: 100, open_calls: 700 });
  await tenant.api.post("/projects/{project}/runs/{run}/resume", { params: { ...params, run: paused.id } });
  expect((await untilStopped(tenant, paused)).counts.passed).toBe(12);
  await expect
    .poll(async () => (await report()).usage, { timeout: 30_000 })
    .toMatchObject({ calls_today: 12, open_calls: 0 });
});

test("an organization's runs together keep to its open calls", async () => {
  const { tenant, connector, calls } = await tenantWith({ open_calls: 3 });
  const runs = await Promise.all([1, 2].map(() => runSuite(tenant, { connector, cases: 12, concurrency: 8 })));
  expect(runs.map(({ counts }) => counts.passed)).toEqual([12, 12]);
  expect(calls.most).toBeLessThanOrEqual(3);
});

test("stored bytes stop an upload, and deleting gives them back", async () => {
  const { tenant, params, connector, report } = await tenantWith({ stored_bytes: 500_000 });
  const big = { name: "Big", cases: [{ input: "a".repeat(600_000) }] };
  await expect(tenant.api.post("/projects/{project}/datasets", { params, body: big })).rejects.toThrow(/storage quota/);
  const stored = async () => (await report()).usage.stored_bytes;
  expect(await stored()).toBe(0);
  const run = await runSuite(tenant, { connector, cases: 3 });
  const withRun = await stored();
  await tenant.api.delete("/projects/{project}/runs/{run}", { params: { ...params, run: run.id } });
  expect(await stored()).toBeLessThan(withRun);
  await tenant.api.delete("/projects/{project}", { params });
  await expect.poll(stored, { timeout: 30_000 }).toBe(0);
});
