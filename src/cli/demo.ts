import { join } from "node:path";
import { ASSISTANT_PORT, startAssistant } from "../../examples/assistant/server.ts";
import type { Client } from "../client/client.ts";
import type { Run } from "../core/contracts/run.ts";
import { PACKAGE_FILES } from "../host/package-files.ts";
import type { Server } from "./connection/server.ts";
import { type Session, workspaceSession } from "./connection/session.ts";
import type { GlobalOptions } from "./options.ts";
import { approveRun } from "./runs/approve-run.ts";
import { printSummary } from "./runs/finish-run.ts";
import { followRun } from "./runs/follow-run.ts";
import { namedSuite } from "./suite/named-suite.ts";
import { note, warn } from "./terminal.ts";

const DEMO_PROJECT = "Demo";
const SUITE = join(PACKAGE_FILES.examples, "support/suite.yaml");

export interface Demo {
  assistantUrl: string;
  project: string;
}

/** Starts the demo assistant and, the first time, runs its suite against a good release and one that regressed. */
export async function startDemo(operator: Client, server: Server, options: GlobalOptions): Promise<Demo> {
  const assistant = await startAssistant().catch(() => {
    warn(
      `Port ${ASSISTANT_PORT} is taken, so the demo assistant takes another. Set ASSISTANT_URL to run the examples.`,
    );
    return startAssistant({ port: 0 });
  });
  const session = await workspaceSession(operator, server, { ...options, project: DEMO_PROJECT });
  const { api, project } = session;
  const { items } = await api.get("/projects/{project}/runs", { params: { project }, query: { limit: 2 } });
  // With fewer than two, this is the first start, or that one was cut short.
  if (items.length < 2) {
    note("Running the demo suite against the demo assistant, and approving that run as the baseline.");
    await approveRun(session, await runRelease(session, assistant.url, "current"), true);
    note("Running it against the assistant's next release, which has a fault.");
    await printSummary(session, await runRelease(session, `${assistant.url}/next`, "next"));
  }
  return { assistantUrl: assistant.url, project };
}

async function runRelease(session: Session, url: string, release: string): Promise<Run> {
  const { api, project } = session;
  const started = await namedSuite(SUITE, { ASSISTANT_URL: url }).use(session, (suite) =>
    api.post("/projects/{project}/runs", { params: { project }, body: { suite, labels: { release } } }),
  );
  return followRun(session, started);
}
