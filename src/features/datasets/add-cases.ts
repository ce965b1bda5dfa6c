import { datasetEditSchema, type SavedDataset } from "../../core/contracts/dataset.ts";
import type { JsonObject } from "../../core/json.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { editDataset } from "./edit-dataset.ts";
import { findDataset } from "./queries.ts";
import { saveDataset } from "./save-dataset.ts";

export async function datasetIdOf(env: Env, scope: Scope, idOrName: string): Promise<string> {
  return (await findDataset(database(env), scope, idOrName)).id;
}

/** To the dataset of this id, or to a new one of this name. */
export function addCases(
  env: Env,
  scope: Scope,
  actor: Actor,
  dataset: string | { name: string },
  cases: JsonObject[],
): Promise<SavedDataset> {
  if (typeof dataset === "string")
    return editDataset(env, scope, actor, dataset, datasetEditSchema.parse({ add: cases }));
  return saveDataset(env, scope, actor, { body: { ...dataset, cases }, mayExist: false });
}
