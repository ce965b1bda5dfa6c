import { eachItem } from "../../client/pages.ts";
import type { Result } from "../../core/contracts/result.ts";
import type { Run } from "../../core/contracts/run.ts";
import { isActive } from "../../core/contracts/run-status.ts";
import type { Suite, SuiteInput } from "../../core/contracts/suite.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Tenant } from "../server/server.ts";

export interface TestSuite extends Partial<Omit<SuiteInput, "dataset">> {
  connector: SuiteInput["connector"];
  /** A number stands for that many cases, with the ids and inputs `q0`, `q1` and so on. */
  cases: number | JsonObject[];
}

/** Saves the cases as a dataset, and a suite on it. By default an answer passes if it contains `ok`. */
export async function saveSuite({ api, project }: Tenant, { cases, ...suite }: TestSuite): Promise<Suite> {
  const name = `suite ${crypto.randomUUID()}`;
  const rows =
    typeof cases === "number" ? Array.from({ length: cases }, (_, n) => ({ id: `q${n}`, input: `q${n}` })) : cases;
  const { id } = await api.post("/projects/{project}/datasets", { params: { project }, body: { name, cases: rows } });
  const evaluators: SuiteInput["evaluators"] = [{ id: "ok", type: "contains", config: { values: ["ok"] } }];
  return api.post("/projects/{project}/suites", {
    params: { project },
    body: { name, evaluators, ...suite, dataset: { id } },
  });
}

export async function startSuite(tenant: Tenant, suite: TestSuite): Promise<Run> {
  const { id } = await saveSuite(tenant, suite);
  return tenant.api.post("/projects/{project}/runs", { params: { project: tenant.project }, body: { suite: id } });
}

export async function untilStopped({ api, project }: Tenant, { id }: { id: string }): Promise<Run> {
  for (;;) {
    const run = await api.get("/projects/{project}/runs/{run}", {
      params: { project, run: id },
      query: { wait_ms: 20_000 },
    });
    if (!isActive(run.status)) return run;
  }
}

export async function runSuite(tenant: Tenant, suite: TestSuite): Promise<Run> {
  return untilStopped(tenant, await startSuite(tenant, suite));
}

export function resultsOf({ api, project }: Tenant, { id }: { id: string }): Promise<Result[]> {
  const params = { project, run: id };
  return Array.fromAsync(
    eachItem((cursor) =>
      api.get("/projects/{project}/runs/{run}/results", { params, query: { limit: 1_000, cursor } }),
    ),
  );
}
