import type { Failure } from "../../core/contracts/common.ts";
import type { Run } from "../../core/contracts/run.ts";
import type { ExtraAttemptGoal } from "../../core/contracts/verdict.ts";
import { conflict } from "../../core/errors.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { retireBaselines, selectBaselines } from "./conclusion/index.ts";
import { ofLivingRun, type RunStub, reachRun } from "./reach-run.ts";

/** An approval that waits for the run's extra attempts is dropped with them. */
export async function cancelRun(env: Env, scope: Scope, actor: Actor, id: string): Promise<Run> {
  const stopped = await control(env, scope, id, (run) => run.cancel().then(() => null));
  const db = database(env);
  for (const { id: baseline, suite } of await selectBaselines(db, scope, { runId: id, statuses: ["pending"] })) {
    await db.batch([
      retireBaselines(db, scope, { id: baseline, statuses: ["pending"] }),
      auditEntry(db, scope, actor, { action: "baseline.retired", target: { id: baseline, name: suite } }),
    ]);
  }
  return stopped;
}

export function resumeRun(env: Env, scope: Scope, id: string): Promise<Run> {
  return control(env, scope, id, (run) => run.resume().then(() => null));
}

export function retryRun(env: Env, scope: Scope, id: string): Promise<Run> {
  return control(env, scope, id, (run) => run.retry());
}

/** Reopens a completed run. It is concluded again once the attempts are done. */
export function askExtraAttempts(env: Env, scope: Scope, id: string, goal: ExtraAttemptGoal): Promise<Run> {
  return control(env, scope, id, (run) => run.askAgain(goal));
}

async function control(
  env: Env,
  scope: Scope,
  id: string,
  act: (run: RunStub) => Promise<Failure | null | undefined>,
): Promise<Run> {
  const run = await reachRun(env, scope, id);
  const refusal = await act(run);
  if (refusal) throw conflict(refusal.code, refusal.message);
  return ofLivingRun(run.view());
}
