import { createInterface } from "node:readline/promises";
import type { ApprovalForecast } from "../../core/contracts/baseline.ts";
import { counted, formatCount } from "../../core/text.ts";
import { withSession } from "../connection/session.ts";
import type { GlobalOptions } from "../options.ts";
import { approveRun } from "../runs/approve-run.ts";
import { findRun } from "../runs/find-run.ts";
import { assertWritable, saveDownload } from "../runs/outputs.ts";
import { suggestCommand } from "../runs/suggest-command.ts";
import { note, oneLine, print, printable, warn } from "../terminal.ts";

interface ApproveOptions extends GlobalOptions {
  output?: string;
  extraAttempts: boolean;
  yes?: boolean;
}

const ATTEMPTS_ERRORED =
  "Extra attempts errored, so some passing cases are not known to be reliable and cannot be confirmed if they break. Check the endpoint and the judge, then:";

export async function approve(written: string, options: ApproveOptions): Promise<void> {
  if (options.output) assertWritable(options.output);
  await withSession(options, {}, async (session) => {
    const { api, project } = session;
    const run = await findRun(session, written);
    const params = { project, run: run.id };
    const forecast = await api.get("/projects/{project}/runs/{run}/approval-forecast", { params });
    for (const warning of forecast.warnings) warn(warning);
    const extraAttempts = options.extraAttempts && (await acceptsCost(forecast, options));
    const { id, cases, case_count, extra_attempts } = await approveRun(session, run, extraAttempts);
    print(`Run ${run.number} is now the baseline of ${oneLine(run.suite.name)}.`);
    if (cases) {
      const reliability = extra_attempts
        ? `${formatCount(cases.reliable)} proved reliable and ${formatCount(cases.flaky)} flaky`
        : "extra attempts are off, so a case that breaks cannot be confirmed";
      print(`Of ${counted(case_count, "case")}, ${formatCount(cases.passed)} passed; ${reliability}.`);
      if (extra_attempts && cases.passed > cases.reliable + cases.flaky) {
        warn(`${ATTEMPTS_ERRORED} ${suggestCommand(session, `retry ${run.number}`)}`);
      }
    }
    if (!options.output) return;
    const file = await api.get("/projects/{project}/baselines/{baseline}/file", { params: { project, baseline: id } });
    await saveDownload(options.output, file);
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
