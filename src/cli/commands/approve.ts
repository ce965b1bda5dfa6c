import { existsSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import type { ApprovalForecast } from "../../core/contracts/baseline.ts";
import { counted } from "../../core/text.ts";
import { withSession } from "../connection/session.ts";
import { type RelayOption, relayingFor } from "../relay/relaying.ts";
import { approveRun, reportApproval } from "../runs/approve-run.ts";
import { importBaseline, saveBaseline } from "../runs/baseline-file.ts";
import { findRun } from "../runs/find-run.ts";
import { assertWritable } from "../runs/outputs.ts";
import { note, oneLine, print, printable, warn } from "../terminal.ts";

interface ApproveOptions extends RelayOption {
  case?: string[];
  baseline?: string;
  output?: string;
  extraAttempts: boolean;
  yes?: boolean;
}

export async function approve(written: string, options: ApproveOptions): Promise<void> {
  const output = options.output ?? options.baseline;
  if (output) assertWritable(output);
  await withSession(options, {}, async (session) => {
    const { api, project } = session;
    const run = await findRun(session, written);
    const isPartial = Boolean(options.case || run.selection);
    // Some cases must never take the place of a whole file, so one that exists is changed by itself.
    const file = options.baseline ?? (isPartial && output && existsSync(output) ? output : undefined);
    const copyOf = file && (await importBaseline(session, file));
    const approval = { run: run.id, cases: options.case, extra_attempts: options.extraAttempts };
    const first = { ...approval, baseline: options.baseline && copyOf };
    const forecast = await api.post("/projects/{project}/approval-forecasts", { params: { project }, body: first });
    for (const warning of forecast.warnings) warn(warning);
    const extra_attempts = options.extraAttempts && (await acceptsCost(forecast, options));
    if (run.relay && !options.relay && extra_attempts && forecast.attempts > 0) {
      warn(`The extra attempts need the relay "${run.relay.name}". If that was a command's own, add --relay.`);
    }
    const approved = await relayingFor(session, run, options, async () => {
      const ofSuite = await approveRun(session, { ...first, extra_attempts });
      return copyOf && !first.baseline
        ? approveRun(session, { ...approval, baseline: copyOf, extra_attempts })
        : ofSuite;
    });
    const target = options.baseline ? `the baseline in ${output}` : `the baseline of ${oneLine(run.suite.name)}`;
    const cases = counted(options.case?.length ?? run.counts.total / run.repeats, "case");
    print(isPartial ? `Accepted ${cases} of run ${run.number} into ${target}.` : `Run ${run.number} is now ${target}.`);
    reportApproval(approved, forecast.warnings);
    if (output) await saveBaseline(session, approved, output);
  });
}

async function acceptsCost(forecast: ApprovalForecast, { yes }: ApproveOptions): Promise<boolean> {
  note(printable(forecast.summary));
  if (yes || forecast.attempts === 0 || !process.stdin.isTTY || !process.stderr.isTTY) return true;
  const prompt = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const answer = await prompt.question('Make the extra attempts? "n" approves without them; Ctrl-C cancels. [Y/n] ');
  prompt.close();
  return !/^\s*n/i.test(answer);
}
