import type { Run } from "../../core/contracts/run.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { withSession } from "../connection/session.ts";
import type { OutputOptions } from "../options.ts";
import { reportApproval, untilInForce } from "../runs/approve-run.ts";
import { importBaseline } from "../runs/baseline-file.ts";
import { findRun } from "../runs/find-run.ts";
import { finishRun } from "../runs/finish-run.ts";
import { assertKeepsInputs, planReports } from "../runs/outputs.ts";
import { namedSuite } from "../suite/named-suite.ts";
import { note, oneLine, print } from "../terminal.ts";

interface RescoreOptions extends OutputOptions {
  approve?: boolean;
  save?: boolean;
  baseline?: string;
  label?: Record<string, string>;
}

export async function rescore(written: string, suiteArgument: string, options: RescoreOptions): Promise<void> {
  const named = namedSuite(suiteArgument);
  const outputs = planReports(options.output);
  await withSession(options, { whileStarting: named.preload }, async (session) => {
    assertKeepsInputs(outputs, [options.baseline, ...(await named.files())]);
    const run = await findRun(session, written);
    const baseline = options.baseline && (await importBaseline(session, options.baseline));
    const params = { project: session.project, run: run.id };
    const { approve, save, label: labels } = options;
    const rescore = async (suite: SuiteDefinition | string): Promise<Run> => {
      const body = { suite, baseline, labels, approve, save };
      note((await session.api.post("/projects/{project}/runs/{run}/rescore-forecasts", { params, body })).summary);
      return session.api.post("/projects/{project}/runs/{run}/rescore", { params, body });
    };
    const started = await named.use(session, rescore, save);
    await finishRun(session, started, outputs);
    if (!approve || !started.baseline_id) return;
    const own = { project: session.project, baseline: started.baseline_id };
    const pending = await session.api.get("/projects/{project}/baselines/{baseline}", { params: own });
    const approved = await untilInForce(session, started.id, pending);
    print(`Run ${started.number} is now the baseline of ${oneLine(started.suite.name)}.`);
    reportApproval(approved);
  });
}
