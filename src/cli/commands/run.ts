import { randomUUID } from "node:crypto";
import type { Run } from "../../core/contracts/run.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { invalid } from "../../core/errors.ts";
import { withSession } from "../connection/session.ts";
import type { StartOptions } from "../options.ts";
import { loadRelay, type RelayOption } from "../relay/relaying.ts";
import { importBaseline } from "../runs/baseline-file.ts";
import { finishRun } from "../runs/finish-run.ts";
import { assertKeepsInputs, planReports } from "../runs/outputs.ts";
import { namedSuite } from "../suite/named-suite.ts";

interface RunOptions extends StartOptions, RelayOption {
  allow?: string[];
  baseline?: string;
}

export async function run(suiteArgument: string, options: RunOptions): Promise<void> {
  const named = namedSuite(suiteArgument);
  const outputs = planReports(options.output);
  if (options.allow && !options.relay) throw invalid("relay_missing", "--allow goes with --relay.");
  const relaying = options.relay ? await loadRelay(options) : null;
  await withSession(options, { create: named.isFile, whileStarting: named.preload }, async (session) => {
    assertKeepsInputs(outputs, [options.baseline, ...(await named.files())]);
    const baseline = options.baseline && (await importBaseline(session, options.baseline));
    const selection = { cases: options.case, tags: options.tag, limit: options.limit };
    const start = (suite: SuiteDefinition | string, relay?: string): Promise<Run> =>
      session.api.post("/projects/{project}/runs", {
        params: { project: session.project },
        headers: { "idempotency-key": randomUUID() },
        body: {
          suite,
          baseline,
          relay,
          labels: options.label,
          variables: options.variable,
          save: options.save,
          ...selection,
        },
      });
    if (!relaying) return finishRun(session, await named.use(session, start, options.save), outputs);

    const suite = await named.use(session, async (given) => given, options.save);
    const relay = await relaying.relayForSuite(session, suite, options);
    await relaying.whileRelaying(session, relay, async () => {
      const started = await start(suite, relay.name).catch(named.placed);
      await finishRun(session, started, outputs);
    });
  });
}
