import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { removeFiles } from "../../platform/files.ts";
import type { Scope } from "../../platform/scope.ts";
import { baselineRunIds } from "../baselines/index.ts";
import { recordStoredBytes } from "../identity/index.ts";
import { deleteOwnSecrets } from "./own-secrets.ts";
import { deleteRunRow, selectStoppedBefore } from "./queries.ts";
import { runObject } from "./reach-run.ts";
import { passOnReviews } from "./reviews/queries.ts";
import { runPrefix } from "./storage/packed.ts";

/** It is safe to repeat. The row goes last, so that a deletion that was cut off can still be found. */
export async function destroyRun(env: Env, scope: Scope, id: string): Promise<void> {
  await runObject(env, scope, id).destroy();
  await removeFiles(env, runPrefix(scope, id));
  await deleteOwnSecrets(env, scope, id);
  await recordStoredBytes(env, scope, id, 0);
  await passOnReviews(database(env), scope, id);
  await deleteRunRow(database(env), scope, id);
}

/** Stopped runs that began before this time and are no baseline, oldest first. */
export async function expiredRunIds(env: Env, scope: Scope, before: string, limit: number): Promise<string[]> {
  return selectStoppedBefore(database(env), scope, { before, except: await baselineRunIds(env, scope), limit });
}
