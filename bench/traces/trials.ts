import { setTimeout as sleep } from "node:timers/promises";
import type { TraceFilter } from "../../src/core/contracts/trace.ts";
import { operatorOf } from "../../src/testing/api/accounts.ts";
import { resultsOf, runSuite } from "../../src/testing/api/runs.ts";
import { startTestServer, type TestProject, type TestServer } from "../../src/testing/server/server.ts";
import { startStrictServer } from "../../src/testing/strict/server.ts";
import { PRICES } from "../prices.ts";
import { startEndpoint } from "../speed/endpoint.ts";
import { peakMegabytes } from "../workerd-memory.ts";
import { measurePhoenix } from "./phoenix.ts";
import { processorSeconds } from "./processor-time.ts";
import { type Receiver, sendSpans } from "./send.ts";
import { SPANS_IN_A_TRACE, USER } from "./spans.ts";

const TRACES = "/projects/{project}/traces";
const TARGET_RATE = 3_000;
const PEER_SPANS = 5_000;
const COSTED_SPANS = 20_000;
/** USD, for a gigabyte kept a month and for a million milliseconds of a Worker's processor time. */
const [STORAGE_PRICE, PROCESSOR_PRICE] = [0.2, 0.02];
/** The four shards, the catalog and the quotas. */
const OBJECTS = 6;

const whole = (value: number): string => Math.round(value).toLocaleString("en");
const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;

function print(work: string, ours: string, peer: string, target: string, met: boolean): void {
  console.log(`| ${work} | ${ours} | ${peer} | ${target} | ${met ? "yes" : "no"} |`);
}

function receiverOf(server: TestServer, { apiKey }: TestProject): Receiver {
  return { url: `${server.url}/api/v1/otlp/v1/traces`, headers: { authorization: `Bearer ${apiKey}` } };
}

async function assertStored({ api, project }: TestProject, spans: number): Promise<void> {
  const { total } = await api.get("/projects/{project}/trace-chart", { params: { project } });
  if (total.traces !== spans / SPANS_IN_A_TRACE)
    throw new Error(`${total.traces} traces were stored of ${spans} spans.`);
}

export async function measureTraces(spans: number, withPeer: boolean): Promise<void> {
  console.log("\n| Work | Plumbline | Phoenix | Target | Met |\n|---|---|---|---|---|");
  const peer = withPeer ? await measurePhoenix(PEER_SPANS) : null;
  const server = await startTestServer();
  let processorMsASpan: number;
  try {
    const tenant = await server.newProject();
    const receiver = receiverOf(server, tenant);
    const [began, used] = [performance.now(), processorSeconds()];
    let bytes = 0;
    const send = (count: number) => async (): Promise<void> => {
      bytes += await sendSpans(receiver, count);
    };
    const early = await peakMegabytes(send(spans / 10));
    const late = await peakMegabytes(send(spans - spans / 10));
    const rate = spans / ((performance.now() - began) / 1000);
    processorMsASpan = (1000 * (processorSeconds() - used)) / spans;
    await assertStored(tenant, spans);
    const describe = (perSecond: number, perProcessorSecond: number): string =>
      `${whole(perSecond)} a second; ${whole(perProcessorSecond)} a processor second`;
    const peerRate = peer ? PEER_SPANS / peer.seconds : 0;
    print(
      `Ingest of ${whole(spans)} spans of ${whole(bytes / spans)} bytes`,
      describe(rate, 1000 / processorMsASpan),
      peer ? describe(peerRate, PEER_SPANS / peer.processorSeconds) : "",
      "3,000 a second, and 5× the peer",
      rate >= Math.max(TARGET_RATE, 5 * peerRate),
    );
    const reading = await peakMegabytes(() => measureReads(tenant));
    const memory = [early, late, reading].map(whole).join("; ");
    print(
      "Peak memory at a tenth of them; at all; while reading",
      `${memory} MB`,
      "",
      "1.5×",
      Math.max(late, reading) <= 1.5 * early,
    );
    await measureRunBesideIngest(server);
  } finally {
    await server.stop();
  }
  await measureCost(processorMsASpan);
}

async function measureReads({ api, project }: TestProject): Promise<void> {
  const params = { project };
  const list = (query: TraceFilter) => () => api.get(TRACES, { params, query });
  const [{ id: trace = "" } = {}] = (await list({ to: new Date(Date.now() - 43_200_000).toISOString() })()).items;
  const reads = {
    "The first page": list({}),
    "A filter that no trace meets": list({ user_id: "nobody" }),
    "A search that finds nothing": list({ search: "not in any" }),
    "One trace": () => api.get(`${TRACES}/{trace}`, { params: { project, trace } }),
    "A day's chart": () => api.get("/projects/{project}/trace-chart", { params }),
  };
  for (const [work, read] of Object.entries(reads)) {
    const times: number[] = [];
    const used = processorSeconds();
    for (let round = 0; round < 5; round += 1) {
      const began = performance.now();
      await read();
      times.push(performance.now() - began);
    }
    const processor = whole((1000 * (processorSeconds() - used)) / times.length);
    print(work, `${whole(median(times))} ms; ${processor} ms of processor`, "", "1 s", median(times) <= 1000);
  }
}

async function measureRunBesideIngest(server: TestServer): Promise<void> {
  const [cases, callMs, seconds] = [1_000, 500, 15];
  const [sender, tester] = await Promise.all([server.newProject(), server.newProject()]);
  const endpoint = await startEndpoint({ delayMs: () => callMs });
  const connector = { url: endpoint.url, response: { actual_output: "answer" } };
  const evaluators = [{ id: "has_42", type: "contains" as const, config: { values: ["42"] } }];
  try {
    const [run] = await Promise.all([
      runSuite(tester, { cases, concurrency: 50, connector, evaluators }),
      sendSpans(receiverOf(server, sender), TARGET_RATE * seconds, TARGET_RATE),
    ]);
    await assertStored(sender, TARGET_RATE * seconds);
    const latency = median((await resultsOf(tester, run)).map(({ latency_ms }) => latency_ms ?? Number.NaN));
    const ours = `${whole(run.counts.passed)} passed; median latency ${whole(latency)} ms`;
    const met = run.counts.passed === cases && latency <= 1.1 * callMs;
    print(`${whole(cases)} cases at ${callMs} ms, beside 3,000 spans a second`, ours, "", "All; within 10%", met);
  } finally {
    endpoint.close();
  }
}

/** Counts billed operations from a span's arrival to its deletion a month later. */
async function measureCost(processorMsASpan: number): Promise<void> {
  const server = await startStrictServer();
  try {
    const tenant = await server.newProject();
    const params = { project: tenant.project, organization: tenant.organization };
    const before = (await server.usage()).totals;
    await sendSpans(receiverOf(server, tenant), COSTED_SPANS);
    await sleep(6_000);
    const { usage } = await operatorOf(server).get("/operator/organizations/{organization}/quotas", { params });
    await tenant.api.post("/projects/{project}/trace-deletions", { params, body: { user_id: USER } });
    const { totals, violations } = await server.usage();
    if (violations.length > 0) throw new Error(violations.join("\n"));
    const meters = Object.keys(totals) as (keyof typeof totals)[];
    const parts = {
      operations:
        meters.reduce((sum, meter) => sum + (totals[meter] - before[meter]) * (PRICES[meter] ?? 0), 0) / COSTED_SPANS,
      storage: (STORAGE_PRICE * usage.stored_bytes) / COSTED_SPANS / 1000,
      time: PROCESSOR_PRICE * processorMsASpan + (OBJECTS * (PRICES.awakeSeconds ?? 0)) / TARGET_RATE,
    };
    const total = parts.operations + parts.storage + parts.time;
    const detail = Object.entries(parts).map(([name, usd]) => `${name} ${usd.toFixed(2)}`);
    print(
      "A million spans on Cloudflare, kept a month",
      `${total.toFixed(2)} USD: ${detail.join(", ")}`,
      "",
      "2 USD",
      total <= 2,
    );
  } finally {
    await server.stop();
  }
}
