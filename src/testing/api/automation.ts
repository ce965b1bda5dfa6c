import { randomUUID } from "node:crypto";
import { vi } from "vitest";
import type { Run, RunStatus } from "../../core/contracts/run.ts";
import type { Suite, SuiteInput } from "../../core/contracts/suite.ts";
import type { Tenant } from "../server/server.ts";

export function eventually<Value>(check: () => Value | Promise<Value>): Promise<Value> {
  return vi.waitFor(check, { timeout: 90_000, interval: 100 });
}

/** One case, which passes if the endpoint's `answer` has "42" in it. */
export async function oneCaseSuite({ api, project }: Tenant, url: string, name: string = randomUUID()): Promise<Suite> {
  const params = { project };
  const cases = [{ input: "What is six times seven?" }];
  const { id } = await api.post("/projects/{project}/datasets", { params, body: { name, cases } });
  const body: SuiteInput = {
    name,
    connector: { url, max_retries: 0, response: { actual_output: "answer" } },
    dataset: { id },
    evaluators: [{ id: "has_42", type: "contains", config: { values: ["42"] } }],
    variables: { release: "stable" },
  };
  return api.post("/projects/{project}/suites", { params, body });
}

export async function runsOf({ api, project }: Tenant, suite: string): Promise<Run[]> {
  return (await api.get("/projects/{project}/runs", { params: { project }, query: { suite } })).items;
}

export function runWithStatus({ api, project }: Tenant, run: string, status: RunStatus): Promise<Run> {
  return eventually(async () => {
    const read = await api.get("/projects/{project}/runs/{run}", { params: { project, run } });
    if (read.status !== status) throw new Error(`The run is ${read.status}, not ${status}.`);
    return read;
  });
}
