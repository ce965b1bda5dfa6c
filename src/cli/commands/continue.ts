import type { Run } from "../../core/contracts/run.ts";
import { type Session, withSession } from "../connection/session.ts";
import type { OutputOptions } from "../options.ts";
import { type RelayOption, relayingFor } from "../relay/relaying.ts";
import { reportApproval, untilInForce } from "../runs/approve-run.ts";
import { findRun, newestUnfinishedRun } from "../runs/find-run.ts";
import { finishRun } from "../runs/finish-run.ts";
import { planReports } from "../runs/outputs.ts";
import { namedSuite, saveSuite } from "../suite/named-suite.ts";
import { print } from "../terminal.ts";

interface ContinueOptions extends OutputOptions, RelayOption {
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
    await named?.use(session, (suite) => saveSuite(session, suite), true);
    await relayingFor(session, run, options, async () => {
      const restarted = await restart(session, run);
      const query = { suite: run.suite.id, status: "pending" } as const;
      const pending = await session.api.get("/projects/{project}/baselines", {
        params: { project: session.project },
        query,
      });
      await finishRun(session, restarted, outputs);
      const approval = pending.items.find(({ run_id }) => run_id === run.id);
      if (!approval) return;
      const approved = await untilInForce(session, run.id, approval);
      print(`The approval of run ${run.number} is now in force.`);
      reportApproval(approved);
    });
  });
}
