import { withSession } from "../connection/session.ts";
import type { OutputOptions } from "../options.ts";
import { importBaseline } from "../runs/baseline-file.ts";
import { findRun } from "../runs/find-run.ts";
import { finishRun } from "../runs/finish-run.ts";
import { assertKeepsInputs, planReports } from "../runs/outputs.ts";
import { namedSuite, saveSuite } from "../suite/named-suite.ts";

interface RescoreOptions extends OutputOptions {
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
    const started = await named.use(session, async (suite) =>
      session.api.post("/projects/{project}/runs/{run}/rescore", {
        params: { project: session.project, run: run.id },
        body: { suite: await saveSuite(session, suite), baseline, labels: options.label },
      }),
    );
    await finishRun(session, started, outputs);
  });
}
