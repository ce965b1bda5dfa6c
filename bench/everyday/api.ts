import { COMPARISON_FORMATS, REPORT_FORMATS } from "../../src/core/contracts/comparison.ts";
import type { Run } from "../../src/core/contracts/run.ts";
import { untilStopped } from "../../src/testing/api/runs.ts";
import type { Tenant } from "../../src/testing/server/server.ts";
import { drain } from "../heavy/jobs.ts";
import { type EverydaySuite, filesOf, NAMES, type Steps, suitesOf } from "./work.ts";

const DATASETS = "/projects/{project}/datasets";
const RUNS = "/projects/{project}/runs";
const COMPARISONS = "/projects/{project}/comparisons";

export function throughApi(tenant: Tenant, url: string, cases: number): Steps {
  const { api, project } = tenant;
  const [files, suites] = [filesOf(url, cases), suitesOf(url)];
  const params = { project, run: "", comparison: "" };
  const datasets = new Map<string, string>();
  let base = "";

  const blobOf = (name: string): Blob => new Blob([files[name] ?? ""]);
  const saved = (suite: EverydaySuite) => ({ ...suite, dataset: { id: datasets.get(suite.dataset.file) ?? "" } });

  async function upload(filename: string, types?: object): Promise<void> {
    const query = { filename, name: filename, ...(types && { types: JSON.stringify(types) }) };
    datasets.set(filename, (await api.put(DATASETS, { params, query, upload: blobOf(filename) })).id);
  }

  async function finish(started: Promise<Run>): Promise<string> {
    const { id, counts } = await untilStopped(tenant, await started);
    if (counts.passed !== cases) throw new Error(`${counts.passed} of ${cases} cases passed.`);
    return id;
  }

  async function run(suite: EverydaySuite): Promise<string> {
    if (!datasets.has(suite.dataset.file)) await upload(suite.dataset.file, suite.dataset.types);
    const { id } = await api.post("/projects/{project}/suites", { params, body: saved(suite) });
    return finish(api.post(RUNS, { params, body: { suite: id } }));
  }

  const forEach = <Item extends string>(
    items: readonly Item[],
    name: string,
    step: (item: Item) => Promise<unknown>,
  ): Steps => Object.fromEntries(items.map((item) => [`${name} .${item}`, () => step(item)]));

  return {
    ...forEach(["csv", "jsonl", "json", "xlsx"], "Importing cases as", (format) => upload(`cases.${format}`)),
    async [NAMES.plain]() {
      base = await run(suites.plain);
    },
    async [NAMES.rescoring]() {
      const body = { suite: saved(suites.rescoring) };
      params.run = await finish(api.post(`${RUNS}/{run}/rescore`, { params: { project, run: base }, body }));
    },
    async [NAMES.comparing]() {
      params.comparison = (await api.post(COMPARISONS, { params, body: { base, candidate: params.run } })).id;
    },
    ...forEach(REPORT_FORMATS, "The report as", (format) =>
      drain(api.get(`${RUNS}/{run}/report`, { params, query: { format } })),
    ),
    ...forEach(COMPARISON_FORMATS, "The comparison as", (format) =>
      drain(api.get(`${COMPARISONS}/{comparison}/report`, { params, query: { format } })),
    ),
    [NAMES.polling]: () => run(suites.polling),
    [NAMES.conversations]: () => run(suites.conversations),
    async "Uploading the documents, one at a time"() {
      const { id: dataset } = await api.post(DATASETS, {
        params,
        body: { name: suites.documents.dataset.file, cases: [{ input: "first" }] },
      });
      for (const name of Object.keys(files).filter((file) => file.startsWith("receipt-"))) {
        await api.post(`${DATASETS}/{dataset}/documents`, {
          params: { project, dataset },
          query: { name },
          upload: blobOf(name),
        });
      }
    },
    [NAMES.documents]: () => run(suites.documents),
  };
}
