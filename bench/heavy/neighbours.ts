import { setTimeout as sleep } from "node:timers/promises";
import { runSuite } from "../../src/testing/api/runs.ts";
import type { TestServer } from "../../src/testing/server/server.ts";
import { startEndpoint } from "../speed/endpoint.ts";
import { type HeavyJob, jobsNamed, withJob } from "./jobs.ts";

interface Waits {
  seconds: number;
  reads: number;
  medianMs: number;
  msAt95: number;
  longestMs: number;
}

const READ_EVERY_MS = 100;
const RUNS = "/projects/{project}/runs";

const TARGET_MS = 250;

export async function measureNeighbours(names: string[] | undefined, share: number): Promise<void> {
  console.log("\n| Another tenant's reads, beside | The job took | Reads | Median | 95th percentile | Longest | Met |");
  console.log("|---|---|---|---|---|---|---|");
  for (const job of jobsNamed(names)) {
    const { seconds, reads, medianMs, msAt95, longestMs } = await readBeside(job, share);
    const waits = [medianMs, msAt95, longestMs].map((ms) => `${ms} ms`).join(" | ");
    console.log(
      `| ${job.name} | ${seconds.toFixed(1)} s | ${reads} | ${waits} | ${msAt95 <= TARGET_MS ? "yes" : "no"} |`,
    );
  }
}

/** How long another tenant's reads take while the job goes on. They start on time, however many are still open. */
function readBeside(job: HeavyJob, share: number): Promise<Waits> {
  return withJob(job, { share }, async (work, server) => {
    const reads = await readsOfNeighbour(server);
    const began = performance.now();
    const seconds = work().then(() => (performance.now() - began) / 1000);
    const waits: Promise<number>[] = [];
    const untilNext = (): number => Math.max(0, began + waits.length * READ_EVERY_MS - performance.now());
    do {
      // From when it was due, so that a stall of this process, which holds the front door, counts too.
      const due = began + waits.length * READ_EVERY_MS;
      const read = reads[waits.length % reads.length] as () => Promise<unknown>;
      waits.push(read().then(() => performance.now() - due));
    } while (!(await Promise.race([seconds, sleep(untilNext())])));
    const sorted = (await Promise.all(waits)).sort((a, b) => a - b);
    const at = (rank: number): number => Math.round(sorted[Math.ceil(sorted.length * rank) - 1] ?? Number.NaN);
    return { seconds: await seconds, reads: sorted.length, medianMs: at(0.5), msAt95: at(0.95), longestMs: at(1) };
  });
}

/** What the web app reads of a finished run. */
async function readsOfNeighbour(server: TestServer): Promise<(() => Promise<unknown>)[]> {
  const tenant = await server.newProject();
  const endpoint = await startEndpoint();
  const connector = { url: endpoint.url, response: { actual_output: "answer" } };
  const run = await runSuite(tenant, { cases: 100, connector }).finally(endpoint.close);
  const params = { project: tenant.project, run: run.id };
  const reads = [
    () => tenant.api.get(RUNS, { params }),
    () => tenant.api.get(`${RUNS}/{run}`, { params }),
    () => tenant.api.get(`${RUNS}/{run}/rows`, { params }),
  ];
  for (const read of reads) await read();
  return reads;
}
