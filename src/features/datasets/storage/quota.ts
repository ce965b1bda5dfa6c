import { tooLarge } from "../../../core/errors.ts";
import { database } from "../../../platform/db/database.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { recordStoredBytes } from "../../identity/index.ts";
import { type DatasetRow, datasetById } from "../queries.ts";

/** Counts bytes before they are written, and refuses those past the quota. `settleBytes` must follow either way. */
export async function reserveBytes(env: Env, scope: Scope, dataset: DatasetRow, addedBytes: number): Promise<void> {
  const failure = await recordStoredBytes(env, scope, dataset.id, dataset.storedBytes + addedBytes);
  if (failure) throw tooLarge(failure.code, failure.message);
}

/** Tells the quota what the dataset really holds, and returns the dataset if it exists. */
export async function settleBytes(env: Env, scope: Scope, datasetId: string): Promise<DatasetRow | undefined> {
  const dataset = await datasetById(database(env), scope, datasetId);
  await recordStoredBytes(env, scope, datasetId, dataset?.storedBytes ?? 0);
  return dataset;
}
