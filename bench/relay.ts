// Calls of 500 ms made directly, through a relay, and through one far from the server: relay.ts [CASES] [CONCURRENCY].

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { PACKAGE_FILES } from "../src/host/package-files.ts";
import { resultsOf, runSuite } from "../src/testing/api/runs.ts";
import { startTestServer } from "../src/testing/server/server.ts";
import { startEndpoint } from "./speed/endpoint.ts";

const [CASES = 1_000, CONCURRENCY = 50] = process.argv.slice(2).map(Number);
const DELAY_MS = 500;
const ONE_WAY_MS = 50;

const server = await startTestServer();

/** A way to the server on which every byte takes `ONE_WAY_MS`. */
const farAway = createServer({ noDelay: true }, (near) => {
  const far = connect({ port: Number(new URL(server.url).port), host: "127.0.0.1", noDelay: true });
  for (const [from, to] of [
    [near, far],
    [far, near],
  ] as [Socket, Socket][]) {
    from.on("data", (chunk) => setTimeout(() => to.write(chunk), ONE_WAY_MS));
    from.on("error", () => {}).on("close", () => setTimeout(() => to.destroy(), ONE_WAY_MS));
  }
});
await once(farAway.listen(0, "127.0.0.1"), "listening");

async function measure(label: string, serverUrl?: string): Promise<void> {
  const tenant = await server.newProject();
  const endpoint = await startEndpoint({ delayMs: () => DELAY_MS });
  const command = ["relay", "--url", serverUrl ?? "", "--name", "bench", "--allow", new URL(endpoint.url).origin];
  const env = { ...process.env, PLUMBLINE_API_KEY: tenant.apiKey };
  const relay =
    serverUrl && spawn(process.execPath, [join(PACKAGE_FILES.root, "bin/plumbline.js"), ...command], { env });
  try {
    if (relay) await once(relay.stdout, "data");
    const run = await runSuite(tenant, {
      connector: { url: endpoint.url, relay: relay ? "bench" : undefined, response: { actual_output: "answer" } },
      evaluators: [{ id: "right", type: "contains", config: { values: ["42"] } }],
      cases: CASES,
      concurrency: CONCURRENCY,
    });
    if (run.counts.passed !== CASES) throw new Error(`Only ${run.counts.passed} of ${CASES} cases passed.`);
    const latencies = (await resultsOf(tenant, run)).map(({ latency_ms }) => latency_ms ?? 0).sort((a, b) => a - b);
    const times = endpoint.traffic().spanMs / ((CASES / CONCURRENCY) * DELAY_MS);
    console.log(`${label}: ${times.toFixed(2)} times ideal, median latency ${latencies[Math.floor(CASES / 2)]} ms.`);
  } finally {
    if (relay) relay.kill();
    endpoint.close();
  }
}

try {
  await measure("Directly");
  await measure("Through a relay", server.url);
  await measure(`Through a relay ${ONE_WAY_MS} ms away`, `http://127.0.0.1:${(farAway.address() as AddressInfo).port}`);
} finally {
  farAway.close();
  await server.stop();
}
