import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { datasetDelete, findDataset } from "./queries.ts";
import { finishSweep, planSweep } from "./storage/sweep.ts";

/** Longer than D1 lets the deletion of the row take. */
const FINISH_AFTER_MS = 40_000;

/** Runs keep their own copy of each case, so they stay readable. */
export async function deleteDataset(env: Env, scope: Scope, actor: Actor, datasetId: string): Promise<void> {
  const db = database(env);
  const dataset = await findDataset(db, scope, datasetId);
  const sweep = { scope, datasetId: dataset.id };
  await planSweep(env, sweep, FINISH_AFTER_MS);
  await db.batch([
    datasetDelete(db, scope, dataset.id),
    auditEntry(db, scope, actor, { action: "dataset.deleted", target: dataset }),
  ]);
  await finishSweep(env, sweep);
}
