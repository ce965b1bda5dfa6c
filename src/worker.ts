import { automationEndpoints } from "./features/automation/index.ts";
import { baselinesEndpoints } from "./features/baselines/index.ts";
import { comparisonsEndpoints } from "./features/comparisons/index.ts";
import { connectorsEndpoints } from "./features/connectors/index.ts";
import { datasetsEndpoints } from "./features/datasets/index.ts";
import { deletionEndpoints } from "./features/deletion/index.ts";
import { draftingEndpoints } from "./features/drafting/index.ts";
import { evaluatorsEndpoints } from "./features/evaluators/index.ts";
import { experimentsEndpoints } from "./features/experiments/index.ts";
import { authorize, identityEndpoints, signInRoutes } from "./features/identity/index.ts";
import { judgesEndpoints } from "./features/judges/index.ts";
import { monitorsEndpoints } from "./features/monitors/index.ts";
import { projectsEndpoints } from "./features/projects/index.ts";
import { relaysEndpoints } from "./features/relays/index.ts";
import { type ChunkMessage, consumeChunks, runsEndpoints } from "./features/runs/index.ts";
import { suitesEndpoints } from "./features/suites/index.ts";
import { tracesEndpoints } from "./features/traces/index.ts";
import { upgradingProjects } from "./features/upgrade/index.ts";
import { loadUsage } from "./features/usage/index.ts";
import type { Env } from "./platform/env.ts";
import { createApp } from "./platform/http/app.ts";
import { withRecordRules } from "./platform/http/records/index.ts";

export { AutomationObject } from "./features/automation/index.ts";
export { GrantsObject } from "./features/connectors/index.ts";
export { DatasetSweeperObject, JanitorObject } from "./features/deletion/index.ts";
export { DraftingObject } from "./features/drafting/index.ts";
export { QuotaObject } from "./features/identity/index.ts";
export { JudgeCacheObject } from "./features/judges/index.ts";
export { MonitorObject } from "./features/monitors/index.ts";
export { CallerObject, RunObject } from "./features/runs/index.ts";
export { TraceCatalogObject, TraceShardObject } from "./features/traces/index.ts";
export { RelayObject } from "./platform/outbound/relay/relay-object.ts";

const endpoints = [
  ...automationEndpoints,
  ...baselinesEndpoints,
  ...comparisonsEndpoints,
  ...connectorsEndpoints,
  ...datasetsEndpoints,
  ...deletionEndpoints,
  ...draftingEndpoints,
  ...evaluatorsEndpoints,
  ...experimentsEndpoints,
  ...identityEndpoints,
  ...judgesEndpoints,
  ...monitorsEndpoints,
  ...projectsEndpoints,
  ...relaysEndpoints,
  ...runsEndpoints,
  ...tracesEndpoints,
  ...suitesEndpoints,
];

const app = createApp({
  authorize: upgradingProjects(authorize),
  signIn: signInRoutes,
  endpoints: withRecordRules(endpoints, loadUsage),
});

export default {
  fetch: app.fetch,
  queue: consumeChunks,
} satisfies ExportedHandler<Env, ChunkMessage>;
