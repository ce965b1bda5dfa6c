import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { startEndpoint } from "./endpoint.ts";
import { type Job, measure, plumbline } from "./tools.ts";

/** The 95th percentile that Plumbline reports, and the one that a client sees which only reads the replies. */
export async function latencyBesidePlainClient(job: Job): Promise<{ ours: number; plain: number }> {
  const endpoint = await startEndpoint(job);
  const args = ["bench/speed/plain-client.ts", endpoint.url, String(job.cases), String(job.concurrency ?? 50)];
  const { stdout } = await promisify(execFile)(process.execPath, args).finally(endpoint.close);
  return { plain: at95(JSON.parse(stdout)), ours: at95((await measure(plumbline, job)).latencies) };
}

function at95(values: number[]): number {
  return Math.round(values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.95)] ?? Number.NaN);
}
