import { randomUUID } from "node:crypto";
import { withSession } from "../connection/session.ts";
import type { OutputOptions } from "../options.ts";
import { importBaseline } from "../runs/baseline-file.ts";
import { finishRun } from "../runs/finish-run.ts";
import { assertKeepsInputs, planReports } from "../runs/outputs.ts";
import { namedSuite } from "../suite/named-suite.ts";

interface RunOptions extends OutputOptions {
  baseline?: string;
  save?: boolean;
  variable?: Record<string, string>;
  label?: Record<string, string>;
  case?: string[];
  tag?: string[];
  limit?: number;
}

export async function run(suiteArgument: string, options: RunOptions): Promise<void> {
  const named = namedSuite(suiteArgument);
  const outputs = planReports(options.output);
  await withSession(options, { create: named.isFile, whileStarting: named.preload }, async (session) => {
    assertKeepsInputs(outputs, [options.baseline, ...(await named.files())]);
    const baseline = options.baseline && (await importBaseline(session, options.baseline));
    const selection = { cases: options.case, tags: options.tag, limit: options.limit };
    const started = await named.use(
      session,
      (suite) =>
        session.api.post("/projects/{project}/runs", {
          params: { project: session.project },
          headers: { "idempotency-key": randomUUID() },
          body: {
            suite,
            baseline,
            labels: options.label,
            variables: options.variable,
            save: options.save,
            ...selection,
          },
        }),
      options.save,
    );
    await finishRun(session, started, outputs);
  });
}
