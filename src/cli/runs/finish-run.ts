import type { ReportFormat } from "../../core/contracts/comparison.ts";
import type { Result, ResultFilter } from "../../core/contracts/result.ts";
import type { Run } from "../../core/contracts/run.ts";
import { hasBreakdowns } from "../../core/reports/breakdown-tables.ts";
import { counted } from "../../core/text.ts";
import { reportedVerdict } from "../../core/verdict/reported-verdict.ts";
import type { Session } from "../connection/session.ts";
import { note, oneLine, print, warn } from "../terminal.ts";
import { followRun } from "./follow-run.ts";
import { type Output, saveDownload } from "./outputs.ts";
import { suggestCommand } from "./suggest-command.ts";
import { summaryOf } from "./summary.ts";

const EXAMPLES = 5;
/** Errors tend to be alike. */
const ERROR_EXAMPLES = 2;

/** Follows a run to its end, prints its summary, writes its reports and sets the exit code. */
export async function finishRun(session: Session, started: Run, outputs: Output<ReportFormat>[]): Promise<void> {
  const { api, project, server } = session;
  note(`Run ${started.number} of ${oneLine(started.suite.name)}: ${counted(started.counts.total, "result")}`);
  if (server.standing) note(`${server.url}/projects/${project}/runs/${started.id}`);
  for (const warning of started.warnings) warn(warning);
  const run = await followRun(session, started);
  for (const warning of run.warnings) if (!started.warnings.includes(warning)) warn(warning);
  await printSummary(session, run);
  for (const { path, format } of outputs) {
    const request = { params: { project, run: run.id }, query: { format } };
    await saveDownload(path, await api.get("/projects/{project}/runs/{run}/report", request));
  }
  suggestNextStep(session, run);
  process.exitCode = reportedVerdict(run).exit_code;
}

export async function printSummary(session: Session, run: Run): Promise<void> {
  const params = { project: session.project, run: run.id };
  const found = hasBreakdowns(run)
    ? await session.api.get("/projects/{project}/runs/{run}/breakdowns", { params })
    : null;
  print(`\n${summaryOf(run, await firstFailures(session, run), found?.items ?? [])}\n`);
}

/** The cases that the verdict names come first: against a baseline, the other failures are old news. */
async function firstFailures({ api, project }: Session, run: Run): Promise<Result[]> {
  const { counts, verdict } = run;
  const params = { project, run: run.id };
  const some = async (filter: ResultFilter, limit: number): Promise<Result[]> =>
    (await api.get("/projects/{project}/runs/{run}/results", { params, query: { ...filter, limit } })).items;
  const named = verdict ? [...new Set([...verdict.critical_failed, ...verdict.confirmed, ...verdict.unconfirmed])] : [];
  const [errored, ...failed] = await Promise.all([
    counts.errored > 0 ? some({ status: "errored" }, ERROR_EXAMPLES) : [],
    ...named.slice(0, EXAMPLES).map((case_id) => some({ case_id }, 1)),
    counts.failed > 0 && named.length === 0 ? some({ status: "failed" }, EXAMPLES) : [],
  ]);
  const others = errored.filter(({ case_id }) => !named.slice(0, EXAMPLES).includes(case_id));
  return [...failed.flat().slice(0, EXAMPLES - others.length), ...others];
}

function suggestNextStep(session: Session, { status, number, suite, errors, verdict, rescored_from }: Run): void {
  const approvedRun = verdict?.codes.includes("scoring_changed") ? verdict.baseline?.run_id : null;
  const suggest = (purpose: string, command: string): void =>
    note(`${purpose}: ${suggestCommand(session, `${command} ${number}`)}`);
  if (status !== "completed") suggest("To continue", "resume");
  else if (errors.endpoint + errors.scoring > 0) suggest("To redo what errored", "retry");
  else if (approvedRun && approvedRun !== rescored_from)
    note(`To score the baseline anew: ${suggestCommand(session, `rescore ${approvedRun}`, suite.name, "--approve")}`);
  else if (verdict?.confirmed[0] !== undefined)
    note(
      `To accept a change that is meant: ${suggestCommand(session, `approve ${number} --case`, verdict.confirmed[0])}`,
    );
  else if (approvedRun || !verdict?.baseline) suggest("To judge later runs against this one", "approve");
}
