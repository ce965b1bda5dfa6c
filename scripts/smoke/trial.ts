import { randomUUID } from "node:crypto";
import type { Client } from "../../src/client/client.ts";
import type { Run } from "../../src/core/contracts/run.ts";
import { isActive } from "../../src/core/contracts/run-status.ts";
import type { JsonObject } from "../../src/core/json.ts";
import type { Probe, Tally } from "./probe.ts";

export interface Bench {
  api: Client;
  project: string;
  probe: Probe;
  /** The address at which the deployment reaches the probe. */
  endpoint: string;
}

export interface TrialPlan {
  name: string;
  cases: JsonObject[];
  concurrency: number;
  query: string;
  /** Runs once the run has started, before anything asks about it. */
  meanwhile?(tally: Tally): Promise<void>;
}

export interface Trial extends Tally {
  run: Run;
  seconds: number;
}

/** Runs cases against the probe with no retries, and throws unless each passes. */
export async function runTrial({ api, project, probe, endpoint }: Bench, plan: TrialPlan): Promise<Trial> {
  const { name, cases, concurrency, query } = plan;
  const path = randomUUID();
  const tally = probe.watch(path);
  const dataset = await api.put("/projects/{project}/datasets", { params: { project }, body: { name, cases } });
  const suite = await api.put("/projects/{project}/suites", {
    params: { project },
    body: {
      name,
      connector: {
        url: `${endpoint}/${path}?${query}`,
        timeout_seconds: 600,
        max_retries: 0,
        response: { actual_output: "answer" },
      },
      dataset: { id: dataset.id },
      evaluators: [{ id: "answered", type: "contains", config: { values: ["ok"] } }],
      concurrency,
    },
  });
  let run = await api.post("/projects/{project}/runs", { params: { project }, body: { suite: suite.id } });
  const params = { project, run: run.id };
  await plan.meanwhile?.(tally);
  while (isActive(run.status))
    run = await api.get("/projects/{project}/runs/{run}", { params, query: { wait_ms: 20_000 } });
  if (run.counts.passed === cases.length) {
    return { ...tally, run, seconds: (Date.parse(run.finished_at ?? "") - Date.parse(run.created_at)) / 1000 };
  }
  const errored = await api.get("/projects/{project}/runs/{run}/results", {
    params,
    query: { status: "errored", limit: 1 },
  });
  const cause = errored.items[0]?.error ?? run.pause_reason;
  throw new Error(`${run.counts.passed} of ${cases.length} passed. ${cause?.message ?? ""}`);
}
