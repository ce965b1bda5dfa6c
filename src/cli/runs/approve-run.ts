import { setTimeout as sleep } from "node:timers/promises";
import type { Baseline } from "../../core/contracts/baseline.ts";
import { isActive, type Run } from "../../core/contracts/run.ts";
import { AppError } from "../../core/errors.ts";
import type { Session } from "../connection/session.ts";
import { followRun } from "./follow-run.ts";
import { suggestCommand } from "./suggest-command.ts";

const POLL_MS = 100;

/** Approves a run, and waits for the extra attempts that put the baseline in force. */
export async function approveRun(session: Session, { id }: Run, extraAttempts: boolean): Promise<Baseline> {
  const { api, project } = session;
  const body = { run: id, extra_attempts: extraAttempts };
  let baseline = await api.post("/projects/{project}/baselines", { params: { project }, body });
  while (baseline.status === "pending") {
    const run = await api.get("/projects/{project}/runs/{run}", { params: { project, run: id } });
    if (isActive(run.status)) await followRun(session, run);
    else if (run.status === "completed") await sleep(POLL_MS);
    else throw attemptsStopped(session, run);
    baseline = await api.get("/projects/{project}/baselines/{baseline}", {
      params: { project, baseline: baseline.id },
    });
  }
  if (baseline.status === "active") return baseline;
  const message = "The approval was cancelled, or a later one took its place, before it came into force.";
  throw new AppError("unavailable", "approval_dropped", message);
}

function attemptsStopped(session: Session, { number, pause_reason }: Run): AppError {
  const cause = pause_reason?.message ?? "The run was cancelled.";
  const fix = `To finish the approval: ${suggestCommand(session, `resume ${number}`)}`;
  return new AppError("unavailable", "approval_pending", `The extra attempts stopped. ${cause} ${fix}`);
}
