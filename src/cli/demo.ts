import { join } from "node:path";
import { ASSISTANT_PORT, startAssistant } from "../../examples/assistant/server.ts";
import type { Client } from "../client/client.ts";
import type { Run } from "../core/contracts/run.ts";
import type { SuiteDefinition } from "../core/contracts/suite.ts";
import { PACKAGE_FILES } from "../host/package-files.ts";
import type { Server } from "./connection/server.ts";
import { type Session, workspaceSession } from "./connection/session.ts";
import { demoCollector, furnishTraces } from "./demo-traces.ts";
import type { GlobalOptions } from "./options.ts";
import { approveRun } from "./runs/approve-run.ts";
import { printSummary } from "./runs/finish-run.ts";
import { followRun } from "./runs/follow-run.ts";
import { idOf, loadSuite } from "./suite/load-suite.ts";
import { definitionOf } from "./suite/submit-suite.ts";
import { note, warn } from "./terminal.ts";

const DEMO_PROJECT = "Demo";
const SUITE = join(PACKAGE_FILES.examples, "support/suite.yaml");
const QUESTION = "How many days do I have to return an unused item?";
/** Made up, like the models, so that the demo has costs to show. */
const PRICES = [
  { model: "demo-assistant-1", input_per_million: 30, output_per_million: 150 },
  { model: "demo-assistant-2", input_per_million: 30, output_per_million: 150 },
  { model: "demo-assistant-lite", input_per_million: 10, output_per_million: 50 },
];

export interface Demo {
  assistantUrl: string;
  project: string;
}

/** Starts the demo assistant and, the first time, runs its suite against a good release and one that regressed. */
export async function startDemo(operator: Client, server: Server, options: GlobalOptions): Promise<Demo> {
  const session = await workspaceSession(operator, server, { ...options, project: DEMO_PROJECT });
  const { api, project } = session;
  const params = { project };
  const { items } = await api.get("/projects/{project}/runs", { params, query: { limit: 2 } });
  // With fewer than two, this is the first start, or that one was cut short.
  const isNew = items.length < 2;
  if (isNew) await api.put("/projects/{project}/prices", { params, body: { prices: PRICES } });
  const collector = await demoCollector(session, server.url);
  await furnishTraces(session, collector);
  const assistant = await startAssistant({ collector }).catch(() => {
    warn(
      `Port ${ASSISTANT_PORT} is taken, so the demo assistant takes another. Set ASSISTANT_URL to run the examples.`,
    );
    return startAssistant({ port: 0, collector });
  });
  if (isNew) {
    note("Running the demo suite against the demo assistant, and approving that run as the baseline.");
    const current = await runRelease(session, assistant.url, "current");
    await approveRun(session, { run: current.id, extra_attempts: true });
    note("Running it against the assistant's next release, which has a fault.");
    await printSummary(session, await runRelease(session, `${assistant.url}/next`, "next"));
    note("Comparing both, and a cheaper one, as the variants of an experiment.");
    await compareReleases(session, current, assistant.url);
  }
  return { assistantUrl: assistant.url, project };
}

/** It goes on in the server, while the demo opens. */
async function compareReleases(session: Session, { suite }: Run, assistantUrl: string): Promise<void> {
  const { api, project } = session;
  const lite = await definitionOf(session, await loadSuite(SUITE, { ASSISTANT_URL: `${assistantUrl}/lite` }));
  await activeConnector(session, connectorName("lite"), lite.connector);
  const variants = ["current", "next", "lite"].map((name) => ({ name, connector: connectorName(name) }));
  await api.post("/projects/{project}/experiments", { params: { project }, body: { suite: suite.id, variants } });
}

function connectorName(release: string): string {
  return `Demo assistant, ${release} release`;
}

/** The connector and evaluators are saved on their own, so that the web app's pages have them to show. */
async function runRelease(session: Session, url: string, release: string): Promise<Run> {
  const { api, project } = session;
  const params = { project };
  const written = await definitionOf(session, await loadSuite(SUITE, { ASSISTANT_URL: url }));
  const definitions = written.evaluators.filter((evaluator) => typeof evaluator !== "string");
  await api.post("/projects/{project}/evaluators/import", { params, body: { evaluators: definitions, replace: true } });
  const connector = await activeConnector(session, connectorName(release), written.connector);
  // Without a version, so that a case that is added in the web app is run.
  const dataset = { ...written.dataset, version: undefined };
  const suite = { ...written, connector, dataset, evaluators: written.evaluators.map(idOf) };
  const started = await api.post("/projects/{project}/runs", { params, body: { suite, labels: { release } } });
  return followRun(session, started);
}

async function activeConnector(
  { api, project }: Session,
  name: string,
  definition: SuiteDefinition["connector"],
): Promise<string | undefined> {
  if (typeof definition !== "object") return definition;
  const body = { name, ...definition };
  const { items } = await api.get("/projects/{project}/connectors", { params: { project } });
  const earlier = items.find((connector) => connector.name === name);
  const { id } = earlier
    ? await api.put("/projects/{project}/connectors/{connector}", { params: { project, connector: earlier.id }, body })
    : await api.post("/projects/{project}/connectors", { params: { project }, body });
  const params = { project, connector: id };
  await api.post("/projects/{project}/connectors/{connector}/test", {
    params,
    body: { variables: { input: QUESTION } },
  });
  await api.post("/projects/{project}/connectors/{connector}/activate", { params });
  return id;
}
