// Reports, comparisons and approval of a large run, under Cloudflare's limits: large-run.ts [CASES]. Linux only.

import { untilStopped } from "../src/testing/api/runs.ts";
import { runAgain } from "../src/testing/api/verdicts.ts";
import { startMock } from "../src/testing/mocks/mock-server.ts";
import { startStrictServer } from "../src/testing/strict/server.ts";
import { measureReading } from "./verdict/measure-reading.ts";

const cases = Number(process.argv[2] ?? 100_000);
let [hasRegressed, answeredAt] = [false, 0];
const endpoint = await startMock((request) => {
  endpoint.requests.length = 0;
  answeredAt = performance.now();
  const { input } = request.json();
  const start = hasRegressed && /[1-4]1$/.test(input) ? "Please ask the shop" : /[05]$/.test(input) ? "no" : "ok";
  return { answer: `${start}${" lorem ipsum".repeat(20)}` };
});
const server = await startStrictServer();
try {
  const tenant = await server.newProject();
  const { api, project } = tenant;
  const params = { project };
  const rows = Array.from({ length: cases }, (_, n) => `case-${n},Question ${n},topic-${n % 7}`);
  const upload = new Blob([["id,input,tags", ...rows].join("\n")], { type: "text/csv" });
  const query = { name: "Large", filename: "cases.csv" };
  const dataset = await api.post("/projects/{project}/datasets", { params, query, upload });
  const suite = await api.post("/projects/{project}/suites", {
    params,
    body: {
      name: "Large",
      connector: { url: endpoint.url, response: { actual_output: "answer" } },
      dataset: { id: dataset.id },
      evaluators: [{ id: "ok", type: "contains", config: { values: ["ok"] } }],
      concurrency: 100,
    },
  });
  const run = await untilStopped(
    tenant,
    await api.post("/projects/{project}/runs", { params, body: { suite: suite.id } }),
  );
  await measureReading(server, tenant, run, async () => {
    hasRegressed = true;
    const second = await runAgain(tenant, run);
    const seconds = ((performance.now() - answeredAt) / 1000).toFixed(1);
    console.log(`| From its last answer to a verdict with ${second.verdict?.causes?.length} causes | ${seconds} |`);
    return second;
  });
} finally {
  await Promise.all([server.stop(), endpoint.close()]);
}
