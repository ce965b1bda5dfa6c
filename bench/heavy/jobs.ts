// The largest and costliest jobs that one tenant may give a server. `share` scales how many cases they have.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Run } from "../../src/core/contracts/run.ts";
import { LIMITS } from "../../src/core/limits.ts";
import { saveSuite, type TestSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { workbook } from "../../src/testing/samples/workbook.ts";
import { startTestServer, type TestProject, type TestServer } from "../../src/testing/server/server.ts";
import { sendSpans } from "../traces/send.ts";
import { csvOf, listOf, objects, prose } from "./inputs.ts";

interface Setting {
  server: TestServer;
  tenant: TestProject;
  share: number;
  /** The address of an endpoint that gives this answer to every call. */
  answering(answer: string): Promise<string>;
}

type Work = () => Promise<unknown>;

export interface HeavyJob {
  name: string;
  /** Only the work that it returns is measured. */
  prepare(setting: Setting): Promise<Work>;
}

const DATASETS = "/projects/{project}/datasets";
const RUNS = "/projects/{project}/runs";
/** Leaves room for the JSON around it. */
const LONGEST_ANSWER = LIMITS.responseBytes - 1_000;
const CONTAINS = { id: "has", type: "contains" as const, config: { values: ["egg"] } };

function upload({ tenant: { api, project } }: Setting, filename: string, file: Blob): Work {
  return () => api.post(DATASETS, { params: { project }, query: { filename }, upload: file });
}

async function run(
  { tenant, answering }: Setting,
  answer: string,
  suite: Omit<TestSuite, "connector">,
): Promise<() => Promise<Run>> {
  const connector = { url: await answering(answer), response: { actual_output: "answer" } };
  const { id } = await saveSuite(tenant, { connector, ...suite });
  return async () => {
    const started = await tenant.api.post(RUNS, { params: { project: tenant.project }, body: { suite: id } });
    const ended = await untilStopped(tenant, started);
    if (ended.status !== "completed" || ended.counts.errored > 0) {
      throw new Error(`The run is ${ended.status}, with ${ended.counts.errored} errors.`);
    }
    return ended;
  };
}

const scaled = (count: number, { share }: Setting): number => Math.ceil(count * share);

export async function drain(reply: Promise<Response>): Promise<void> {
  await (await reply).body?.pipeTo(new WritableStream());
}

function longReplies(concurrency: number, cases: number): HeavyJob {
  return {
    name: `${cases} replies of 10 MB, at concurrency ${concurrency}`,
    prepare: (setting) =>
      run(setting, prose(LONGEST_ANSWER), { cases: scaled(cases, setting), concurrency, evaluators: [CONTAINS] }),
  };
}

const HEAVY_JOBS: Record<string, HeavyJob> = {
  upload: {
    name: "Uploading 250,000 cases (100 MB)",
    prepare: async (setting) => upload(setting, "Large.csv", csvOf(scaled(LIMITS.cases, setting), 400)),
  },
  "long-cases": {
    name: "Uploading 110 cases of 900 kB",
    prepare: async (setting) => upload(setting, "Long.csv", csvOf(scaled(110, setting), 900_000)),
  },
  workbook: {
    name: "Uploading a workbook of 250,000 rows",
    async prepare(setting) {
      const rows = listOf(scaled(LIMITS.cases, setting), (n) => [`Question ${n} ${prose(100)}?`, n]);
      return upload(setting, "Large.xlsx", new Blob([workbook({ Cases: [["input", "expected"], ...rows] })]));
    },
  },
  search: {
    name: "Searching 250,000 cases five times, and exporting them",
    async prepare(setting) {
      await upload(setting, "Large.csv", csvOf(scaled(LIMITS.cases, setting), 400))();
      const { api, project } = setting.tenant;
      const params = { project, dataset: "Large" };
      return async () => {
        for (const search of ["question 1", "é", "egg 7", "hen", "30 days"]) {
          await api.get(`${DATASETS}/{dataset}/rows`, { params, query: { search } });
        }
        await drain(api.get(`${DATASETS}/{dataset}/export`, { params }));
      };
    },
  },
  patterns: {
    name: "50 answers of 40 kB under the costliest pattern",
    prepare: (setting) =>
      run(setting, `${prose(40_000)}x`, {
        cases: scaled(50, setting),
        concurrency: 50,
        evaluators: [{ id: "pattern", type: "regex", extraction_regex: "((?:.?){100}x)" }],
      }),
  },
  checks: {
    name: "10 answers of 500 kB under 50 evaluators",
    prepare: (setting) =>
      run(setting, prose(500_000), {
        cases: listOf(scaled(10, setting), (n) => ({ input: `q${n}`, expected_output: prose(1_000, "hen") })),
        concurrency: 50,
        evaluators: listOf(LIMITS.evaluators, (n) => ({ id: `e${n}`, type: n % 2 ? "token_f1" : "exact_match" })),
      }),
  },
  "long-checks": {
    name: "3 answers of 10 MB under `token_f1`",
    prepare: (setting) =>
      run(setting, prose(LONGEST_ANSWER), {
        cases: listOf(scaled(3, setting), (n) => ({ input: `q${n}`, expected_output: "hen" })),
        concurrency: 50,
        evaluators: [{ id: "words", type: "token_f1" }],
      }),
  },
  schemas: {
    name: "3 answers of 39,000 objects under `uniqueItems`",
    prepare: (setting) =>
      run(setting, objects(39_000), {
        cases: scaled(3, setting),
        concurrency: 50,
        evaluators: [{ id: "unique", type: "json_schema", config: { schema: { uniqueItems: true } } }],
      }),
  },
  replies: longReplies(8, 40),
  "wide-replies": longReplies(LIMITS.concurrency, 100),
  comparison: {
    name: "Comparing two runs of 20,000, and their reports",
    async prepare(setting) {
      const runOnce = await run(setting, "egg", {
        cases: scaled(20_000, setting),
        concurrency: 50,
        evaluators: [CONTAINS],
      });
      const [base, candidate] = [(await runOnce()).id, (await runOnce()).id];
      const { api, project } = setting.tenant;
      return async () => {
        await api.post("/projects/{project}/comparisons", { params: { project }, body: { base, candidate } });
        for (const format of ["json", "html"] as const) {
          await drain(api.get(`${RUNS}/{run}/report`, { params: { project, run: candidate }, query: { format } }));
        }
      };
    },
  },
  spans: {
    name: "Sending 50,000 spans",
    async prepare(setting) {
      const headers = { authorization: `Bearer ${setting.tenant.apiKey}` };
      return () =>
        sendSpans({ url: `${setting.server.url}/api/v1/otlp/v1/traces`, headers }, scaled(500, setting) * 100);
    },
  },
};

export function jobsNamed(names = Object.keys(HEAVY_JOBS)): HeavyJob[] {
  return names.map((name) => {
    const job = HEAVY_JOBS[name];
    if (!job) throw new Error(`There is no job "${name}". There are: ${Object.keys(HEAVY_JOBS).join(", ")}.`);
    return job;
  });
}

/** Prepares the job on a server of its own, and lets `measure` start it. */
export async function withJob<Figures>(
  job: HeavyJob,
  { share, inspectorPort }: { share: number; inspectorPort?: number },
  measure: (work: Work, server: TestServer) => Promise<Figures>,
): Promise<Figures> {
  let body = Buffer.alloc(0);
  const endpoint = createServer((request, response) => {
    request.resume();
    response.writeHead(200, { "content-type": "application/json" }).end(body);
  });
  async function answering(answer: string): Promise<string> {
    body = Buffer.from(JSON.stringify({ answer }));
    await once(endpoint.listen({ port: 0, host: "127.0.0.1", backlog: 2_048 }), "listening");
    return `http://127.0.0.1:${(endpoint.address() as AddressInfo).port}/chat`;
  }
  const server = await startTestServer({ inspectorPort });
  try {
    return await measure(await job.prepare({ server, tenant: await server.newProject(), share, answering }), server);
  } finally {
    await server.stop();
    endpoint.close().closeAllConnections();
  }
}
