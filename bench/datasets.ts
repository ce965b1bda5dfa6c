// Time and server memory for a dataset at both of its limits, or at a share of them given as the argument. Linux only.
import { LIMITS } from "../src/core/limits.ts";
import { startTestServer } from "../src/testing/server/server.ts";
import { peakMegabytes, workerdMegabytes } from "./workerd-memory.ts";

const DATASETS = "/projects/{project}/datasets";
const CASES = Math.round(LIMITS.cases * Number(process.argv[2] ?? 1));
const ROW_BYTES = LIMITS.datasetBytes / LIMITS.cases;
const PASSAGE = "Unused items can be returned within thirty days of delivery. ".repeat(10);

/** Every row is one byte short of its share, which leaves room for the header. */
function fileOf(header: string, row: (n: number, passage: string) => string): Blob {
  const rows = Array.from({ length: CASES }, (_, n) => row(n, PASSAGE.slice(0, ROW_BYTES - 1 - row(n, "").length)));
  return new Blob([header + rows.join("")]);
}

const FILES = {
  csv: () => fileOf("input,expected,context,tags\n", (n, passage) => `Question ${n}?,30 days,${passage},t${n % 10}\n`),
  jsonl: () =>
    fileOf("", (n, context) => {
      return `${JSON.stringify({ input: `Question ${n}?`, expected: "30 days", context, tags: `t${n % 10}` })}\n`;
    }),
};

const rows: object[] = [];
for (const [format, makeFile] of Object.entries(FILES)) {
  const upload = makeFile();
  const server = await startTestServer();
  try {
    const { api, project } = await server.newProject();
    const params = { project, dataset: "Large" };
    const idle = workerdMegabytes();
    const step = async (name: string, work: () => Promise<string | number | undefined>): Promise<void> => {
      const started = performance.now();
      const row = { format, step: name };
      const peak = await peakMegabytes(async () => {
        Object.assign(row, { outcome: await work(), ms: Math.round(performance.now() - started) });
      });
      rows.push({ ...row, peak_over_idle_mb: Math.round(peak - idle) });
    };
    const page = (query: object) => api.get(`${DATASETS}/{dataset}/rows`, { params, query });
    const query = { filename: `Large.${format}` };
    await step(
      `upload ${(upload.size / 1e6).toFixed(1)} MB`,
      async () => (await api.post(DATASETS, { params, query, upload })).case_count,
    );
    let id = "";
    await step("last page", async () => {
      id = (await page({ offset: CASES - 100 })).items.at(-1)?.id ?? "";
      return id;
    });
    await step("search", async () => (await page({ search: "question 1234" })).total);
    await step("filter by tag", async () => (await page({ tag: "t3" })).total);
    await step(
      "open the last case",
      async () => (await api.get(`${DATASETS}/{dataset}/cases/{case}`, { params: { ...params, case: id } })).id,
    );
    await step("edit it", async () => {
      const body = { update: [{ id, values: { expected: "14 days" } }] };
      return `version ${(await api.patch(`${DATASETS}/{dataset}/cases`, { params, body })).version}`;
    });
    await step("export", async () => {
      let bytes = 0;
      for await (const chunk of (await api.get(`${DATASETS}/{dataset}/export`, { params })).body ?? [])
        bytes += chunk.length;
      return `${bytes} bytes`;
    });
  } finally {
    await server.stop();
  }
}
console.table(rows);
