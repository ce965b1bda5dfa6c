import { setTimeout as sleep } from "node:timers/promises";
import type { Run } from "../../src/core/contracts/run.ts";
import { saveSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { startTestServer, type TestProject } from "../../src/testing/server/server.ts";
import { startEndpoint } from "./endpoint.ts";

export interface Sharing {
  /** Until the last of the nine working tenants has its verdict. */
  seconds: number;
  readMsAt95: number;
}

const WORKING_TENANTS = 9;
const CASES = 1_000;
const CALL_MS = 500;
const READ_PAUSE_MS = 50;
const RUNS = "/projects/{project}/runs";

/** Nine tenants run at once on one server, with or without a tenth whose endpoint never answers. */
export async function shareServer(withHungTenant: boolean): Promise<Sharing> {
  const server = await startTestServer();
  const working = await startEndpoint({ delayMs: () => CALL_MS });
  const hung = await startEndpoint({ delayMs: () => 600_000 });

  async function prepare(url: string): Promise<{ tenant: TestProject; start(): Promise<Run> }> {
    const tenant = await server.newProject();
    const { id: suite } = await saveSuite(tenant, {
      cases: CASES,
      concurrency: 50,
      connector: { url, response: { actual_output: "answer" } },
      evaluators: [{ id: "has_42", type: "contains", config: { values: ["42"] } }],
    });
    return { tenant, start: () => tenant.api.post(RUNS, { params: { project: tenant.project }, body: { suite } }) };
  }

  try {
    const tenants = await Promise.all(Array.from({ length: WORKING_TENANTS }, () => prepare(working.url)));
    if (withHungTenant) await (await prepare(hung.url)).start();
    const began = performance.now();
    const started = await Promise.all(tenants.map(async ({ tenant, start }) => ({ tenant, run: await start() })));
    const finished = Promise.all(started.map(({ tenant, run }) => untilStopped(tenant, run)));
    const readsMs = await readUntil(finished, started);
    if ((await finished).some((run) => run.counts.passed !== CASES)) throw new Error("A tenant lost results.");
    const readMsAt95 = readsMs.sort((a, b) => a - b)[Math.floor(readsMs.length * 0.95)] ?? Number.NaN;
    return { seconds: (performance.now() - began) / 1000, readMsAt95 };
  } finally {
    await server.stop();
    working.close();
    hung.close();
  }
}

/** Reads what the web app does, from one tenant after another. */
async function readUntil(finished: Promise<unknown>, started: { tenant: TestProject; run: Run }[]): Promise<number[]> {
  const reads = started.flatMap(({ tenant: { api, project }, run }) => {
    const params = { project, run: run.id };
    return [
      () => api.get(RUNS, { params }),
      () => api.get(`${RUNS}/{run}`, { params }),
      () => api.get(`${RUNS}/{run}/rows`, { params }),
    ];
  });
  const times: number[] = [];
  const over = finished.then(() => true);
  do {
    const began = performance.now();
    await reads[times.length % reads.length]?.();
    times.push(performance.now() - began);
  } while (!(await Promise.race([over, sleep(READ_PAUSE_MS)])));
  return times;
}
