import { isActive } from "../../core/contracts/run-status.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { cancelRun, resumeRun, retryRun } from "../runs/index.ts";
import { openExperiment } from "./open-experiment.ts";
import { deleteExperimentRow, findExperiment } from "./queries.ts";

export async function cancelExperiment(env: Env, scope: Scope, actor: Actor, id: string): Promise<void> {
  const { variants } = await openExperiment(env, scope, id);
  await Promise.all(variants.map(({ run }) => !run.verdict && cancelRun(env, scope, actor, run.id)));
}

export async function retryExperiment(env: Env, scope: Scope, id: string): Promise<void> {
  const { variants } = await openExperiment(env, scope, id);
  await Promise.all(variants.map(({ run }) => (isActive(run.status) ? resumeRun : retryRun)(env, scope, run.id)));
}

export async function deleteExperiment(env: Env, scope: Scope, actor: Actor, id: string): Promise<void> {
  const db = database(env);
  const { suite } = await findExperiment(db, scope, id);
  await db.batch([
    deleteExperimentRow(db, scope, id),
    auditEntry(db, scope, actor, { action: "experiment.deleted", target: { id, name: suite.name } }),
  ]);
}
