// How fast a body past each limit is refused, and how much the server's memory grows meanwhile. Linux only.
import { LIMITS } from "../src/core/limits.ts";
import { sendOversized } from "../src/testing/api/oversized.ts";
import { startTestServer } from "../src/testing/server/server.ts";
import { peakMegabytes, workerdMegabytes } from "./workerd-memory.ts";

const MEGABYTE = 1_000_000;
const SIZE = 1_000 * MEGABYTE;
const ROUNDS = 5;

const server = await startTestServer();
try {
  const { api, project, apiKey } = await server.newProject();
  const body = { name: "Cases", cases: [{ input: "a" }] };
  const { id } = await api.post("/projects/{project}/datasets", { params: { project }, body });
  const targets = [
    { name: "JSON", limit: LIMITS.requestBytes, path: "suites", filler: " " },
    { name: "Document", limit: LIMITS.documentBytes, path: `datasets/${id}/documents?name=a.txt`, filler: "a" },
    { name: "Workbook", limit: LIMITS.spreadsheetBytes, path: "datasets?name=A&filename=a.xlsx", filler: "PK\x03\x04" },
    { name: "One case", limit: LIMITS.caseBytes, path: "datasets?name=A&filename=a.csv", filler: "a" },
    {
      name: "Dataset",
      limit: LIMITS.datasetBytes,
      path: "datasets?name=A&filename=a.jsonl",
      filler: `{"input":"${"a".repeat(10_000)}"}\n`,
    },
  ];
  const rows = [];
  for (const isDeclared of [true, false]) {
    for (const { name, limit, path, filler } of targets) {
      const url = `${server.url}/api/v1/projects/${project}/${path}`;
      const plan = {
        method: "POST",
        url,
        headers: { authorization: `Bearer ${apiKey}` },
        filler,
        bytes: SIZE,
        isDeclared,
      };
      rows.push({
        body: name,
        limit_mb: limit / MEGABYTE,
        declared: isDeclared,
        ...(await measure(() => sendOversized(plan))),
      });
    }
  }
  console.log(`Bodies of ${SIZE / MEGABYTE} MB, ${ROUNDS} of each:`);
  console.table(rows);
} finally {
  await server.stop();
}

async function measure(attempt: () => Promise<{ status: number; text: string }>): Promise<object> {
  const before = workerdMegabytes();
  const times: number[] = [];
  const codes = new Set<string>();
  const peak = await peakMegabytes(async () => {
    for (let round = 0; round < ROUNDS; round += 1) {
      const started = performance.now();
      const { status, text } = await attempt();
      times.push(performance.now() - started);
      codes.add(`${status} ${JSON.parse(text).code}`);
    }
  });
  return {
    code: [...codes].join(", "),
    slowest_ms: Math.round(Math.max(...times)),
    memory_growth_mb: Math.round(peak - before),
  };
}
