import type { Run } from "../../src/core/contracts/run.ts";
import type { TestTeam } from "../../src/testing/api/accounts.ts";
import { untilStopped } from "../../src/testing/api/runs.ts";
import { startEndpoint } from "../speed/endpoint.ts";

/** A finished run in which every tenth case fails, and the cases take ten tags in turn. */
export async function largeRun({ owner: { api }, project }: TestTeam, cases: number): Promise<Run> {
  const params = { project };
  const lines = Array.from({ length: cases }, (_, n) =>
    JSON.stringify({
      id: `case-${n}`,
      input: `How many parcels of order ${n} have left the warehouse, and when will the rest follow?`,
      expected_output: n % 10 === 9 ? "41 parcels" : "42",
      tags: [`topic-${n % 10}`],
    }),
  );
  const dataset = await api.post("/projects/{project}/datasets", {
    params,
    query: { name: "Orders", filename: "orders.jsonl" },
    upload: lines.join("\n"),
  });
  const endpoint = await startEndpoint();
  try {
    const suite = await api.post("/projects/{project}/suites", {
      params,
      body: {
        name: "Orders",
        connector: { url: endpoint.url, response: { actual_output: "answer" } },
        dataset: { id: dataset.id },
        evaluators: [
          { id: "expected", type: "contains", config: { include_expected: true } },
          { id: "on_topic", type: "contains", config: { values: ["parcels"] } },
        ],
        concurrency: 50,
      },
    });
    const run = await api.post("/projects/{project}/runs", { params, body: { suite: suite.id } });
    return await untilStopped({ api, project }, run);
  } finally {
    endpoint.close();
  }
}
