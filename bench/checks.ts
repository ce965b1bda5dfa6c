// Cases with five checks each of their own, against one shared check, from upload to verdict: checks.ts [CASES].

import { untilStopped } from "../src/testing/api/runs.ts";
import { startMock } from "../src/testing/mocks/mock-server.ts";
import { startTestServer } from "../src/testing/server/server.ts";

const cases = Number(process.argv[2] ?? 10_000);
const ROUNDS = 3;

/** No two are alike, and each has an id of its own. */
const ownChecks = (n: number): object[] => [
  { id: `a${n}`, type: "contains", config: { values: [`order ${n}`] } },
  { id: `b${n}`, type: "contains", config: { values: [`secret ${n}`], mode: "none" } },
  { id: `c${n}`, type: "regex", extraction_regex: `order ${n} \\w+`, config: { mode: "present" } },
  { id: `d${n}`, type: "length", config: { max: 1_000 + n } },
  { id: `e${n}`, type: "contains", config: { values: ["Tuesday", `day ${n}`], mode: "any" } },
];

const endpoint = await startMock((request) => {
  endpoint.requests.length = 0;
  return { answer: `Thank you for asking. Your ${request.json().input} ships on **Tuesday**, and takes 3 days.` };
});
const server = await startTestServer();

async function secondsFor(isOwn: boolean): Promise<number> {
  const tenant = await server.newProject();
  const { api, project } = tenant;
  const params = { project };
  const rows = Array.from({ length: cases }, (_, n) => ({
    input: `order ${n}`,
    ...(isOwn && { checks: ownChecks(n) }),
  }));
  const upload = new Blob(rows.map((row) => `${JSON.stringify(row)}\n`));
  const started = performance.now();
  const query = { name: "Cases", filename: "cases.jsonl" };
  const { id } = await api.post("/projects/{project}/datasets", { params, query, upload });
  const suite = {
    name: "Checks",
    connector: { url: endpoint.url, response: { actual_output: "answer" } },
    dataset: { id },
    evaluators: isOwn ? [] : [{ id: "ships", type: "contains" as const, config: { values: ["ships"] } }],
    concurrency: 50,
  };
  const run = await untilStopped(tenant, await api.post("/projects/{project}/runs", { params, body: { suite } }));
  if (run.counts.passed !== cases) throw new Error(`Only ${run.counts.passed} of ${cases} cases passed.`);
  return (performance.now() - started) / 1000;
}

try {
  for (let round = 0; round < ROUNDS; round += 1) {
    const [shared, own] = [await secondsFor(false), await secondsFor(true)];
    console.log(
      `One shared: ${shared.toFixed(1)} s. Five of their own: ${own.toFixed(1)} s, ${(own / shared).toFixed(2)} times as long.`,
    );
  }
} finally {
  await Promise.all([server.stop(), endpoint.close()]);
}
