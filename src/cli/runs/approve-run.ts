import { setTimeout as sleep } from "node:timers/promises";
import type { Approval, Baseline } from "../../core/contracts/baseline.ts";
import type { Run } from "../../core/contracts/run.ts";
import { isActive } from "../../core/contracts/run-status.ts";
import { AppError } from "../../core/errors.ts";
import { counted, formatCount } from "../../core/text.ts";
import { watchSummary } from "../../core/verdict/rule/watch-list.ts";
import type { Session } from "../connection/session.ts";
import { print, warn } from "../terminal.ts";
import { followRun } from "./follow-run.ts";
import { suggestCommand } from "./suggest-command.ts";

const POLL_MS = 100;

/** Approves a run, and waits for the extra attempts that put the baseline in force. */
export async function approveRun(session: Session, body: Approval): Promise<Baseline> {
  const { api, project } = session;
  return untilInForce(
    session,
    body.run,
    await api.post("/projects/{project}/baselines", { params: { project }, body }),
  );
}

export async function untilInForce(session: Session, id: string, approved: Baseline): Promise<Baseline> {
  const { api, project } = session;
  let baseline = approved;
  while (baseline.status === "pending") {
    const run = await api.get("/projects/{project}/runs/{run}", { params: { project, run: id } });
    if (isActive(run.status)) await followRun(session, run);
    else if (run.status === "completed") await sleep(POLL_MS);
    else throw attemptsStopped(session, run);
    baseline = await api.get("/projects/{project}/baselines/{baseline}", {
      params: { project, baseline: baseline.id },
    });
  }
  if (baseline.failure) {
    const { code, message } = baseline.failure;
    throw new AppError("unavailable", code, `${message} To do that: ${suggestCommand(session, `retry ${id}`)}`);
  }
  if (baseline.status !== "retired") return baseline;
  const message = "The approval was cancelled, or a later one took its place, before it came into force.";
  throw new AppError("unavailable", "approval_dropped", message);
}

/** `known` are the warnings that have been shown already. */
export function reportApproval(
  { cases, case_count, extra_attempts, warnings = [] }: Baseline,
  known: string[] = [],
): void {
  if (cases?.checks)
    print(`Of ${counted(case_count, "case")}, ${formatCount(cases.passed)} passed. ${watchSummary(cases.checks)}`);
  if (!extra_attempts) print("Extra attempts are off, so a case that breaks makes a run inconclusive.");
  for (const warning of warnings) if (!known.includes(warning)) warn(warning);
}

function attemptsStopped(session: Session, { number, pause_reason }: Run): AppError {
  const cause = pause_reason?.message ?? "The run was cancelled.";
  const fix = `To finish the approval: ${suggestCommand(session, `resume ${number}`)}`;
  return new AppError("unavailable", "approval_pending", `The extra attempts stopped. ${cause} ${fix}`);
}
