import type { Approval, ApprovalForecast, Baseline } from "../../../core/contracts/baseline.ts";
import { isActive } from "../../../core/contracts/run-status.ts";
import { AppError, conflict, invalid } from "../../../core/errors.ts";
import { scoringOf } from "../../../core/verdict/checks/run-scoring.ts";
import { someNames } from "../../../core/verdict/wording.ts";
import { auditEntry } from "../../../platform/audit.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import { newId } from "../../../platform/ids.ts";
import type { Actor, Scope } from "../../../platform/scope.ts";
import {
  activeBaseline,
  findBaseline,
  insertBaseline,
  presentBaseline,
  retireBaselines,
  type StoredBaseline,
  selectBaselines,
  updateBaseline,
} from "../../baselines/index.ts";
import { getSuite } from "../../suites/index.ts";
import { renewOwnSecrets } from "../own-secrets.ts";
import { allowsExtraAttempts, isPairwise, isWhole, type Plan } from "../plan.ts";
import { newestAskedRunId } from "../queries.ts";
import { ofLivingRun, reachRun, runObject } from "../reach-run.ts";
import { currentBaseline, previousBaseline } from "./current-baseline.ts";

interface Prepared {
  plan: Plan;
  pending: StoredBaseline;
  whyUnasked: string | null;
}

export async function forecastApproval(
  env: Env,
  scope: Scope,
  actor: Actor,
  approval: Approval,
): Promise<ApprovalForecast> {
  const { plan, pending, whyUnasked } = await prepare(env, scope, actor, approval);
  return ofLivingRun(runObject(env, scope, plan.id).forecastApproval(pending, whyUnasked));
}

export async function approveRun(env: Env, scope: Scope, actor: Actor, approval: Approval): Promise<Baseline> {
  const { plan, pending } = await prepare(env, scope, actor, approval);
  const run = runObject(env, scope, plan.id);
  const redoesErrors = Boolean(pending.terms?.asks && (await failedApproval(env, plan)));
  if (redoesErrors) await renewOwnSecrets(env, plan);
  await withPendingBaseline(env, actor, plan, pending, async () => {
    const refusal = await ofLivingRun(run.approve(redoesErrors));
    if (refusal) throw conflict(refusal.code, refusal.message);
  });
  // This waits for the baseline to come into force, unless that takes extra attempts.
  await run.view();
  return presentBaseline(await findBaseline(env, scope, pending.id));
}

export function pendingBaseline(plan: Plan, actor: Actor, extraAttempts: boolean): StoredBaseline {
  return {
    id: newId("bas"),
    status: "pending",
    suite_id: plan.suite.id,
    run_id: plan.id,
    approved_by: actor.name,
    suite: plan.suite.name,
    approved_at: new Date().toISOString(),
    labels: plan.labels,
    scoring: scoringOf(plan),
    extra_attempts: extraAttempts && allowsExtraAttempts(plan),
    reliable_attempts: plan.gate.reliable_attempts,
    case_count: Math.ceil(plan.total / plan.repeats),
    cases: null,
    terms: { asks: false },
  };
}

/** The run puts the baseline in force when it next concludes, which `handOver` must bring about. */
export async function withPendingBaseline(
  env: Env,
  actor: Actor,
  plan: Plan,
  pending: StoredBaseline,
  handOver: () => Promise<void>,
): Promise<void> {
  const db = database(env);
  const { scope, suite } = plan;
  const { id, extra_attempts, terms } = pending;
  const details = { suite: suite.id, run: plan.id, extra_attempts, ...(terms?.cases && { cases: terms.cases.length }) };
  const replacesAll = !terms?.cases && !terms?.copyOf && isWhole(plan);
  await db.batch([
    auditEntry(db, scope, actor, { action: "baseline.approved", target: { id, name: suite.name }, details }),
    // The latest approval wins, even over an earlier one whose attempts would end after its own.
    ...(replacesAll ? [retireBaselines(db, scope, { suiteId: suite.id, statuses: ["pending"] })] : []),
    insertBaseline(db, scope, pending, null),
  ]);
  try {
    await handOver();
  } catch (error) {
    await db.batch([retireBaselines(db, scope, { id, statuses: ["pending"] })]);
    throw error;
  }
}

/** Takes up again an approval whose extra attempts errored, unless the suite has moved on since. */
export async function reviveApproval(env: Env, plan: Plan): Promise<void> {
  const failed = await failedApproval(env, plan);
  if (!failed || !(await isNewest(env, plan))) return;
  const active = await activeBaseline(env, plan.scope, plan.suite.id);
  if (active && active.approved_at > failed.approved_at) return;
  await updateBaseline(database(env), plan.scope, { ...failed, status: "pending", failure: undefined }, ["retired"]);
}

/** An experiment's runs are all of one moment. */
async function isNewest(env: Env, plan: Plan): Promise<boolean> {
  return (plan.experiment?.runIds ?? [plan.id]).includes((await newestAskedRunId(database(env), plan)) ?? "");
}

async function failedApproval(env: Env, { scope, id }: Plan): Promise<StoredBaseline | undefined> {
  const [latest] = await selectBaselines(database(env), scope, { runId: id });
  return latest?.failure && latest;
}

async function prepare(env: Env, scope: Scope, actor: Actor, approval: Approval): Promise<Prepared> {
  const { cases, baseline: copyOf } = approval;
  const plan = await approvablePlan(env, scope, approval);
  const previous = await (copyOf ? findBaseline(env, scope, copyOf) : previousBaseline(env, plan));
  if (copyOf && previous?.status !== "imported") {
    throw conflict(
      "baseline_not_imported",
      "Only an imported baseline is changed as a copy. Leave out baseline to change the suite's own.",
    );
  }
  if (previous) await currentBaseline(env, scope, previous.id);
  const kept = cases || !isWhole(plan) ? previous : undefined;
  const pending = pendingBaseline(plan, actor, approval.extra_attempts && kept?.extra_attempts !== false);
  pending.reliable_attempts = kept?.reliable_attempts ?? pending.reliable_attempts;
  if (copyOf) pending.suite_id = null;
  const whyUnasked = await whyNotToAsk(env, plan, pending);
  return { plan, pending: { ...pending, terms: { asks: !whyUnasked, cases, copyOf } }, whyUnasked };
}

async function whyNotToAsk(env: Env, plan: Plan, { extra_attempts }: StoredBaseline): Promise<string | null> {
  if (!allowsExtraAttempts(plan)) return "The connector or the gate turns extra attempts off";
  if (!extra_attempts) return "Extra attempts are declined";
  if (plan.source.type === "run") return "This run scored stored answers, and its stored attempts are used";
  return (await isNewest(env, plan))
    ? null
    : "The system may have changed since this run, which is not the suite's newest. Its stored attempts are used";
}

async function approvablePlan(env: Env, scope: Scope, { run: id, cases }: Approval): Promise<Plan> {
  const stub = await reachRun(env, scope, id);
  const run = await ofLivingRun(stub.view());
  // A run that has its verdict is open only for another approval, which this one can join.
  if (run.status !== "completed" && !(isActive(run.status) && run.verdict)) {
    const next = isActive(run.status)
      ? "Wait for it to complete, or resume it if it was interrupted"
      : "Resume it first";
    throw conflict("run_not_completed", `Run ${run.number} is ${run.status}, so it cannot be a baseline yet. ${next}.`);
  }
  const plan = await ofLivingRun(stub.plan());
  if (isPairwise(plan))
    throw conflict("pairwise_run", `Run ${run.number} only judged two others, so it cannot be a baseline.`);
  await getSuite(env, scope, run.suite.id).catch((error: unknown) => {
    if (!(error instanceof AppError)) throw error;
    throw conflict("suite_deleted", `The suite "${run.suite.name}" has been deleted, so it takes no baseline.`);
  });
  const unknown = cases ? await ofLivingRun(stub.unknownCases(cases)) : [];
  if (unknown.length > 0)
    throw invalid("unknown_case", `Run ${run.number} has no case with the id ${someNames(unknown)}.`);
  return plan;
}
