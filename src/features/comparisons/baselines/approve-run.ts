import type { Approval, ApprovalForecast, Baseline } from "../../../core/contracts/baseline.ts";
import { isActive, type Run } from "../../../core/contracts/run.ts";
import { AppError, conflict } from "../../../core/errors.ts";
import { planApproval } from "../../../core/verdict/approval.ts";
import { auditEntry } from "../../../platform/audit.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import {
  advanceBaseline,
  askExtraAttempts,
  findBaseline,
  getRun,
  getSuite,
  insertBaseline,
  retireBaselines,
  runOutcomes,
  runPlan,
} from "../../runs/index.ts";
import { scoringOf } from "../plan-settings.ts";

export async function forecastApproval(env: Env, scope: Scope, runId: string): Promise<ApprovalForecast> {
  const run = await approvableRun(env, scope, runId);
  const { gate } = await runPlan(env, scope, run.id);
  const plan = await planApproval(runOutcomes(env, scope, run), gate.reliable_attempts);
  const forecast = plan.forecast(run.extra_attempts_allowed);
  if (run.selection)
    forecast.warnings.push("This run took a selection of the cases. Later runs are compared on those only.");
  return forecast;
}

export async function approveRun(env: Env, scope: Scope, actor: Actor, approval: Approval): Promise<Baseline> {
  const db = database(env);
  const run = await approvableRun(env, scope, approval.run);
  const plan = await runPlan(env, scope, run.id);
  const baseline: Baseline = {
    id: newId("bas"),
    status: "pending",
    suite_id: run.suite.id,
    run_id: run.id,
    approved_by: actor.name,
    suite: run.suite.name,
    approved_at: new Date().toISOString(),
    labels: run.labels,
    scoring: scoringOf(plan),
    extra_attempts: approval.extra_attempts && run.extra_attempts_allowed,
    reliable_attempts: plan.gate.reliable_attempts,
    case_count: run.counts.total / run.repeats,
    cases: null,
  };
  const details = { suite: run.suite.id, run: run.id, extra_attempts: baseline.extra_attempts };
  await db.batch([
    // The latest approval wins, even over an earlier one whose attempts would end after its own.
    retireBaselines(db, scope, { suiteId: run.suite.id, statuses: ["pending"] }),
    insertBaseline(db, scope, baseline, null),
    auditEntry(db, scope, actor, {
      action: "baseline.approved",
      target: { id: baseline.id, name: run.suite.name },
      details,
    }),
  ]);
  try {
    const goal = await advanceBaseline(env, scope, baseline, () => runOutcomes(env, scope, run));
    // The run puts the baseline in force when it concludes again.
    if (goal) await askExtraAttempts(env, scope, run.id, goal);
  } catch (error) {
    await db.batch([retireBaselines(db, scope, { id: baseline.id, statuses: ["pending"] })]);
    throw error;
  }
  return findBaseline(env, scope, baseline.id);
}

async function approvableRun(env: Env, scope: Scope, id: string): Promise<Run> {
  const run = await getRun(env, scope, id);
  if (run.status !== "completed") {
    const next = isActive(run.status)
      ? "Wait for it to complete, or resume it if it was interrupted"
      : "Resume it first";
    throw conflict("run_not_completed", `Run ${run.number} is ${run.status}, so it cannot be a baseline yet. ${next}.`);
  }
  await getSuite(env, scope, run.suite.id).catch((error: unknown) => {
    if (!(error instanceof AppError)) throw error;
    throw conflict("suite_deleted", `The suite "${run.suite.name}" has been deleted, so it takes no baseline.`);
  });
  return run;
}
