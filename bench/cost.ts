// What a million results cost on Cloudflare, from the operations that the strict test server counts.
import { setTimeout as sleep } from "node:timers/promises";
import { callerCount } from "../src/core/scheduler/lane.ts";
import { runSuite, type TestSuite } from "../src/testing/api/runs.ts";
import { startFakeJudge } from "../src/testing/mocks/fake-judge.ts";
import { startMock } from "../src/testing/mocks/mock-server.ts";
import { startStrictServer } from "../src/testing/strict/server.ts";
import { type Meter, PRICES } from "./prices.ts";

const CASES = 1_000;
const CONCURRENCY = 50;
/** The Run object, the organization's quotas and, with a judge, its cache. */
const OTHER_OBJECTS = { plain: 2, judged: 3 };

// Uneven delays, since answers that arrive together would share messages and writes.
const about = (milliseconds: number): number => milliseconds * (0.5 + Math.random());
const server = await startStrictServer();
const endpoint = await startMock(() => sleep(about(5_000), { answer: "ok" }));
const judge = await startFakeJudge(() => sleep(about(3_000), "9"));

/** Uploads, runs and downloads the report. Every object that the run may use counts as awake throughout. */
async function perResult(objects: number, suite: Partial<TestSuite>): Promise<Record<Meter, number>> {
  const tenant = await server.newProject();
  const before = (await server.usage()).totals;
  const began = performance.now();
  const connector = { url: endpoint.url, response: { actual_output: "answer" } };
  const run = await runSuite(tenant, { cases: CASES, concurrency: CONCURRENCY, connector, ...suite });
  if (run.counts.passed !== CASES) throw new Error("The run lost results.");
  const params = { project: tenant.project, run: run.id };
  await (await tenant.api.get("/projects/{project}/runs/{run}/report", { params, query: { format: "json" } })).text();
  const awakeSeconds = (objects * (performance.now() - began)) / 1000;
  const totals = Object.entries((await server.usage()).totals);
  const used = totals.map(([meter, total]) => [meter, (total - before[meter as keyof typeof before]) / CASES]);
  return { ...Object.fromEntries(used), awakeSeconds: awakeSeconds / CASES };
}

try {
  const callers = callerCount(CONCURRENCY);
  const plain = await perResult(callers + OTHER_OBJECTS.plain, {});
  const judged = await perResult(2 * callers + OTHER_OBJECTS.judged, {
    judge: { ...judge.definition(), concurrency: CONCURRENCY },
    evaluators: [{ id: "rated", type: "custom", eval_prompt: "Rate from 0 to 10: {prompt} {response}" }],
  });
  const prices = Object.entries(PRICES) as [Meter, number][];
  const total = (used: Record<Meter, number>): string =>
    prices.reduce((sum, [meter, price]) => sum + used[meter] * price, 0).toFixed(2);
  console.log("| For each result | USD a million | No judge | One judge call |\n|---|---|---|---|");
  for (const [meter, price] of prices) {
    console.log(`| ${meter} | ${price} | ${plain[meter].toFixed(3)} | ${judged[meter].toFixed(3)} |`);
  }
  console.log(`| USD for a million results | | ${total(plain)} | ${total(judged)} |`);
} finally {
  await Promise.all([server.stop(), endpoint.close(), judge.close()]);
}
