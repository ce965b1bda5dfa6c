import { database } from "../../../platform/db/database.ts";
import { datasetPrefix } from "../../../platform/documents.ts";
import type { Env } from "../../../platform/env.ts";
import { removeFiles } from "../../../platform/files.ts";
import type { Scope } from "../../../platform/scope.ts";
import { datasetById, hasVersion } from "../queries.ts";
import { chunkKey } from "./chunks.ts";
import { settleBytes } from "./quota.ts";

/** Files that may be left without a row: those of a dataset being deleted, or of a version being written. */
export interface Sweep {
  scope: Scope;
  datasetId: string;
  versionId?: string;
}

/** Removes the files unless the database names them, so it is safe whether or not the change went through. */
export async function sweepFiles(env: Env, { scope, datasetId, versionId }: Sweep): Promise<void> {
  const db = database(env);
  if (!(await datasetById(db, scope, datasetId))) {
    await removeFiles(env, datasetPrefix(scope, datasetId));
  } else if (versionId && !(await hasVersion(db, scope, datasetId, versionId))) {
    await removeFiles(env, chunkKey(scope, datasetId, `${versionId}/`));
  }
  await settleBytes(env, scope, datasetId);
}

/** Has the janitor sweep after a delay, in case a crash comes first. Planning the same sweep again puts it off. */
export async function planSweep(env: Env, sweep: Sweep, delayMs: number): Promise<void> {
  await env.JANITOR.getByName(sweep.scope.organizationId).plan({ kind: "sweep", ...sweep }, delayMs);
}

/** Does a planned sweep at once. */
export async function finishSweep(env: Env, sweep: Sweep): Promise<void> {
  await sweepFiles(env, sweep);
  await env.JANITOR.getByName(sweep.scope.organizationId).forget({ kind: "sweep", ...sweep });
}
