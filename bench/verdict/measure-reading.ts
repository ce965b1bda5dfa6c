import { setTimeout as sleep } from "node:timers/promises";
import { COMPARISON_FORMATS, REPORT_FORMATS } from "../../src/core/contracts/comparison.ts";
import type { Run } from "../../src/core/contracts/run.ts";
import { untilStopped } from "../../src/testing/api/runs.ts";
import { approve, compare } from "../../src/testing/api/verdicts.ts";
import type { TestProject } from "../../src/testing/server/server.ts";
import type { StrictServer } from "../../src/testing/strict/server.ts";
import { processorSeconds } from "../traces/processor-time.ts";
import { workerdMegabytes } from "../workerd-memory.ts";

const RUN = "/projects/{project}/runs/{run}";
const COMPARISON = "/projects/{project}/comparisons/{comparison}";
const BASELINES = "/projects/{project}/baselines";

/** Prints what each way of reading the run costs. The process fails if one passes a limit. */
export async function measureReading(
  server: StrictServer,
  tenant: TestProject,
  run: Run,
  runRegressed: () => Promise<Run>,
): Promise<void> {
  const { api, project } = tenant;

  async function step<Value>(name: string, act: () => Promise<Value>): Promise<Value> {
    const before = { megabytes: workerdMegabytes(), usage: (await server.usage()).totals, at: performance.now() };
    const processorBefore = processorSeconds();
    let peak = before.megabytes;
    const sampler = setInterval(() => (peak = Math.max(peak, workerdMegabytes())), 50);
    try {
      const value = await act();
      const { totals } = await server.usage();
      const seconds = ((performance.now() - before.at) / 1000).toFixed(1);
      const processor = (processorSeconds() - processorBefore).toFixed(1);
      const spent = (["d1Queries", "objectRequests", "rowsRead"] as const).map(
        (key) => totals[key] - before.usage[key],
      );
      const size = typeof value === "number" ? (value / 1e6).toFixed(1) : "";
      console.log(`| ${[name, seconds, processor, size, Math.round(peak - before.megabytes), ...spent].join(" | ")} |`);
      return value;
    } finally {
      clearInterval(sampler);
    }
  }

  console.log(
    "| Step | Seconds | Processor seconds | MB sent | MB of memory growth | D1 queries | Object calls | Rows read |",
  );
  console.log("|---|---|---|---|---|---|---|---|");
  const ofRun = { params: { project, run: run.id } };
  await step("A report that is not read for 30 seconds", async () => {
    // Compressed, the whole of this repetitive report would fit in the sockets' buffers.
    const headers = { authorization: `Bearer ${tenant.apiKey}`, "accept-encoding": "identity" };
    const download = await fetch(`${server.url}/api/v1/projects/${project}/runs/${run.id}/report`, { headers });
    await sleep(30_000);
    await download.body?.cancel();
  });
  for (const format of REPORT_FORMATS) {
    await step(`Report as ${format}`, () => api.get(`${RUN}/report`, { ...ofRun, query: { format } }).then(drain));
  }
  const filters = [{ status: "failed" }, { tag: "topic-3" }, { search: "Question 99" }, { sort: "latency" }] as const;
  for (const query of filters) {
    await step(`Rows by ${Object.keys(query)}`, () => api.get(`${RUN}/rows`, { ...ofRun, query }));
  }
  await step("Approval's forecast", () => api.get(`${RUN}/approval-forecast`, ofRun));
  const baseline = await step("Approval without extra attempts", () => approve(tenant, run, false));
  const upload = await step("Baseline to a file", async () => {
    const file = await api.get(`${BASELINES}/{baseline}/file`, { params: { project, baseline: baseline.id } });
    return new Blob([await file.arrayBuffer()], { type: "application/octet-stream" });
  });
  await step("Baseline from a file", () => api.post(`${BASELINES}/import`, { params: { project }, upload }));
  const second = await step("A second run, in which 4% of the cases break", runRegressed);
  const comparison = await step("Comparison of the two runs", () => compare(tenant, run, second));
  const params = { project, comparison: comparison.id };
  await step("A page of its cases", () =>
    api.get(`${COMPARISON}/cases`, { params, query: { group: "still_failing" } }),
  );
  for (const format of COMPARISON_FORMATS) {
    await step(`Comparison as ${format}`, () =>
      api.get(`${COMPARISON}/report`, { params, query: { format } }).then(drain),
    );
  }
  await step("Starting an approval's extra attempts", () =>
    api.post(BASELINES, { params: { project }, body: { run: second.id } }),
  );
  await api.post(`${RUN}/cancel`, { params: { project, run: second.id } });
  await step("Scoring anew, with a verdict against the baseline", async () =>
    untilStopped(tenant, await api.post(`${RUN}/rescore`, { ...ofRun, body: {} })),
  );

  const { violations } = await server.usage();
  console.log(`\nLimits passed: ${violations.join("; ") || "none"}.`);
  if (violations.length > 0) process.exitCode = 1;
}

async function drain(download: Response): Promise<number> {
  let bytes = 0;
  for await (const chunk of download.body ?? []) bytes += chunk.length;
  return bytes;
}
