import type { Run } from "../../core/contracts/run.ts";
import { isActive } from "../../core/contracts/run-status.ts";
import { conflict } from "../../core/errors.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { retireBaselines, selectBaselines } from "../baselines/index.ts";
import { reviveApproval } from "./approval/approve-run.ts";
import { renewOwnSecrets } from "./own-secrets.ts";
import { ofLivingRun, reachRun } from "./reach-run.ts";

/** An approval that waits for the run is dropped first, or the run would go on asking for it. */
export async function cancelRun(env: Env, scope: Scope, actor: Actor, id: string): Promise<Run> {
  const run = await reachRun(env, scope, id);
  const db = database(env);
  for (const { id: baseline, suite } of await selectBaselines(db, scope, { runId: id, statuses: ["pending"] })) {
    await db.batch([
      retireBaselines(db, scope, { id: baseline, statuses: ["pending"] }),
      auditEntry(db, scope, actor, { action: "baseline.retired", target: { id: baseline, name: suite } }),
    ]);
  }
  await run.cancel();
  return ofLivingRun(run.view());
}

export async function resumeRun(env: Env, scope: Scope, id: string): Promise<Run> {
  const run = await reachRun(env, scope, id);
  const { status } = await ofLivingRun(run.view());
  if (status === "paused" || status === "cancelled") await renewOwnSecrets(env, await ofLivingRun(run.plan()));
  await run.resume();
  return ofLivingRun(run.view());
}

export async function retryRun(env: Env, scope: Scope, id: string): Promise<Run> {
  const run = await reachRun(env, scope, id);
  if (!isActive((await ofLivingRun(run.view())).status)) {
    const plan = await ofLivingRun(run.plan());
    await renewOwnSecrets(env, plan);
    await reviveApproval(env, plan);
  }
  const refusal = await run.retry();
  if (refusal) throw conflict(refusal.code, refusal.message);
  return ofLivingRun(run.view());
}
