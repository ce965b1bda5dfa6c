import type { SuiteInput } from "../../src/core/contracts/suite.ts";
import type { JsonObject } from "../../src/core/json.ts";
import type { Ids } from "../../src/testing/api/furnished-project.ts";
import { resultsOf, runSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";
import type { Tenant } from "../../src/testing/server/server.ts";

const WITH_CHECKS: JsonObject[] = [
  { id: "cell", input: "Hello", word: "ok", checks: "contains: {{word}}\nnot contains: refund" },
  { id: "turns", turns: [{ input: "Hello", checks: ["contains: ok"] }, "Thanks"] },
];
const LOGGED: JsonObject[] = [{ id: "logged", input: "Hello", actual_output: "ok" }];

/** Adds runs whose cases have their own checks, and one of logged answers. */
export async function addOwnChecks(tenant: Tenant, connector: SuiteInput["connector"]): Promise<Partial<Ids>[]> {
  const records: Partial<Ids>[] = [];
  for (const suite of [
    { connector, cases: WITH_CHECKS },
    { connector: undefined, cases: LOGGED },
  ]) {
    const run = await runSuite(tenant, suite);
    const ofRun = { run: run.id, suite: run.suite.id, dataset: run.dataset.id };
    for (const { id, case_id } of await resultsOf(tenant, run)) {
      records.push({ ...ofRun, result: String(id), case: case_id });
    }
  }
  return records;
}

/** Adds a comparison of two runs whose answers differ, on which a judge and a person have voted. */
export async function addVotes(tenant: Tenant): Promise<Partial<Ids>> {
  const { api, project } = tenant;
  let calls = 0;
  const endpoint = await startMock(() => ({ answer: `ok ${calls++}` }));
  const judge = await startFakeJudge(() => '{"reason":"It is shorter.","verdict":"first"}');
  try {
    const connector = { url: endpoint.url, response: { actual_output: "answer" } };
    const base = await runSuite(tenant, { connector, judge: judge.definition(), cases: 2 });
    const next = await api.post("/projects/{project}/runs", { params: { project }, body: { suite: base.suite.id } });
    await untilStopped(tenant, next);
    const { id: comparison } = await api.post("/projects/{project}/comparisons", {
      params: { project },
      body: { base: base.id, candidate: next.id },
    });
    const params = { project, comparison };
    const judging = await api.post("/projects/{project}/comparisons/{comparison}/pairwise", { params, body: {} });
    await untilStopped(tenant, judging);
    const vote = { case_id: "q0", choice: "first" } as const;
    await api.put("/projects/{project}/comparisons/{comparison}/votes", { params, body: vote });
    return { comparison };
  } finally {
    await Promise.all([endpoint.close(), judge.close()]);
  }
}
