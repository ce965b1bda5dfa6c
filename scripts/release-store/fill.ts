import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { SuiteInput } from "../../src/core/contracts/suite.ts";
import type { JsonObject } from "../../src/core/json.ts";
import { operatorOf } from "../../src/testing/api/accounts.ts";
import { furnishProject, type Ids, type Neighbours, startNeighbours } from "../../src/testing/api/furnished-project.ts";
import { resultsOf, runSuite, saveSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { type FakeDefinition, startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";
import type { Tenant, TestServer } from "../../src/testing/server/server.ts";
import { addOwnChecks, addVotes } from "./fill-runs.ts";
import { addMonitoredTrace } from "./fill-traces.ts";
import { ENDPOINT_SECRET, type ReleaseManifest, startReleaseEndpoint } from "./release.ts";

export interface FilledStore {
  manifest: Omit<ReleaseManifest, "replies">;
  cookie: string;
  /** Each names one record of every kind. */
  records: Ids[];
}

const CASES: JsonObject[] = [
  { id: "right", input: "Hello", expected_output: "ok", tags: ["greeting"], region: "EU" },
  { id: "wrong", input: "wrong" },
  { id: "error", input: "error" },
  { id: "long", input: "long" },
  { id: "talk", turns: ["Hello", "Thanks"] },
];

/** What the store's suites call while it is filled. */
interface Outside {
  neighbours: Neighbours;
  endpointUrl: string;
  judge: FakeDefinition;
  revokeKey(): void;
}

export async function fillStore(server: TestServer): Promise<FilledStore> {
  let isOpen = true;
  const endpoint = await startReleaseEndpoint(() => isOpen);
  const neighbours = await startNeighbours();
  const judge = await startFakeJudge(() => '{"steps":["Read it."],"reason":"Fine.","score":8}');
  function revokeKey(): void {
    isOpen = false;
  }
  try {
    return await fill(server, { neighbours, endpointUrl: endpoint.url, judge: judge.definition(), revokeKey });
  } finally {
    await Promise.all([endpoint.close(), neighbours.close(), judge.close()]);
  }
}

/** Adds to a furnished project the records, and states of a run, that it lacks. */
async function fill(server: TestServer, { neighbours, endpointUrl, judge, revokeKey }: Outside): Promise<FilledStore> {
  await operatorOf(server).post("/operator/setup-links", {});
  const { owner, ids } = await furnishProject(server, neighbours);
  const tenant = { api: owner.api, project: ids.project };
  const { api, project } = tenant;
  const params = { project };
  const connector = connectorTo(endpointUrl);

  // One that came due would add a run whenever the store is opened after that day.
  await api.patch("/projects/{project}/schedules/{schedule}", {
    params: { project, schedule: ids.schedule },
    body: { enabled: false },
  });
  // Its judge is gone once the store is filled.
  await api.patch("/projects/{project}/monitors/{monitor}", { params: ids, body: { enabled: false } });
  await api.post("/projects/{project}/draftings/{drafting}/accept", {
    params: ids,
    body: { dataset: ids.dataset, drafts: [{ id: ids.draft }] },
  });
  const ingest = await api.post("/projects/{project}/api-keys", { params, body: { name: "App", role: "ingest" } });
  const monitored = await addMonitoredTrace(server, tenant, ingest.key);
  const others = [monitored, await addVotes(tenant), ...(await addOwnChecks(tenant, connector))];
  const prices = [{ model: "fake-model", input_per_million: 1, output_per_million: 2 }];
  await api.put("/projects/{project}/prices", { params, body: { prices } });
  const evaluators: SuiteInput["evaluators"] = [
    { id: "ok", type: "contains", config: { values: ["ok"] } },
    { id: "polite", type: "g_eval", config: { criteria: "The answer is polite." } },
  ];
  const mixed = await runSuite(tenant, { connector, judge, evaluators, cases: CASES });
  const ofMixed = { run: mixed.id, suite: mixed.suite.id, dataset: mixed.dataset.id };
  const results = await resultsOf(tenant, mixed);
  await api.put("/projects/{project}/runs/{run}/results/{result}/reviews/{evaluator}", {
    params: { project, run: mixed.id, result: String(results[1]?.id), evaluator: "ok" },
    body: { status: "passed" },
  });

  const suite = await saveSuite(tenant, { connector, cases: 20 });
  const baseline = await approveWithExtraAttempts(tenant, suite.id);
  const file = await api.get("/projects/{project}/baselines/{baseline}/file", { params: { project, baseline } });
  const baseline_file = await file.text();
  const imported = await api.post("/projects/{project}/baselines/import", {
    params,
    upload: new Blob([baseline_file]),
  });
  const trigger = await api.post("/projects/{project}/triggers", {
    params,
    headers: { "idempotency-key": "deploys" },
    body: { name: "Deploys", suite: suite.id, scheme: "token" },
  });
  revokeKey();
  const paused = await runToStop(tenant, suite.id);
  assert.equal(paused.status, "paused");
  await untilPauseIsDelivered(tenant, ids.webhook);

  const { key } = await api.post("/projects/{project}/api-keys", { params, body: { name: "CI", role: "admin" } });
  await operatorOf(server).post("/operator/password-resets", { body: { email: owner.email } });
  return {
    manifest: {
      owner: { email: owner.email, password: owner.password },
      project,
      api_key: key,
      trigger: { id: trigger.id, secret: trigger.secret },
      paused_run: paused.id,
      baseline_file,
      monitor: { id: monitored.monitor, ingest_key: ingest.key },
    },
    cookie: owner.cookie,
    records: [
      ids,
      { ...ids, run: paused.id, suite: suite.id, dataset: suite.dataset.id, case: "q0", baseline },
      ...[...others, { baseline: imported.id }].map((other) => ({ ...ids, ...other })),
      ...results.map(({ id, case_id }) => ({ ...ids, ...ofMixed, result: String(id), case: case_id })),
    ],
  };
}

function connectorTo(url: string): SuiteInput["connector"] {
  return {
    url,
    headers: [{ name: "X-Key", value: ENDPOINT_SECRET, secret: true }],
    response: { actual_output: "answer", retrieval_context: "sources", tools_called: "tools", token_usage: "usage" },
  };
}

async function runToStop(tenant: Tenant, suite: string): ReturnType<typeof untilStopped> {
  const { api, project } = tenant;
  return untilStopped(tenant, await api.post("/projects/{project}/runs", { params: { project }, body: { suite } }));
}

async function approveWithExtraAttempts(tenant: Tenant, suite: string): Promise<string> {
  const { api, project } = tenant;
  const run = await runToStop(tenant, suite);
  const { id } = await api.post("/projects/{project}/baselines", { params: { project }, body: { run: run.id } });
  await untilStopped(tenant, run);
  return id;
}

/** A delivery that was still under way would read differently later. */
async function untilPauseIsDelivered({ api, project }: Tenant, webhook: string): Promise<void> {
  for (;;) {
    const params = { project, webhook };
    const { items } = await api.get("/projects/{project}/webhooks/{webhook}/deliveries", { params });
    const hasPause = items.some(({ event_type }) => event_type === "run.paused");
    if (hasPause && items.every(({ status }) => status === "delivered")) return;
    await sleep(100);
  }
}
