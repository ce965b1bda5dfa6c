import type { Run } from "../../core/contracts/run.ts";
import { type Session, withSession } from "../connection/session.ts";
import type { OutputOptions } from "../options.ts";
import { findRun, newestUnfinishedRun } from "../runs/find-run.ts";
import { finishRun } from "../runs/finish-run.ts";
import { planReports } from "../runs/outputs.ts";
import { namedSuite, saveSuite } from "../suite/named-suite.ts";

interface ContinueOptions extends OutputOptions {
  suite?: string;
}

export function resume(written: string | undefined, options: ContinueOptions): Promise<void> {
  return continueRun(written, options, async ({ api, project }, run) =>
    run.status === "completed"
      ? run
      : api.post("/projects/{project}/runs/{run}/resume", { params: { project, run: run.id } }),
  );
}

export function retry(written: string, options: ContinueOptions): Promise<void> {
  return continueRun(written, options, ({ api, project }, run) =>
    api.post("/projects/{project}/runs/{run}/retry", { params: { project, run: run.id } }),
  );
}

async function continueRun(
  written: string | undefined,
  options: ContinueOptions,
  restart: (session: Session, run: Run) => Promise<Run>,
): Promise<void> {
  const named = options.suite ? namedSuite(options.suite) : null;
  const outputs = planReports(options.output);
  await withSession(options, {}, async (session) => {
    const run = written === undefined ? await newestUnfinishedRun(session) : await findRun(session, written);
    await named?.use(session, (suite) => saveSuite(session, suite));
    await finishRun(session, await restart(session, run), outputs);
  });
}
