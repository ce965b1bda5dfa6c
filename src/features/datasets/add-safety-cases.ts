import { datasetEditSchema, type SavedDataset } from "../../core/contracts/dataset.ts";
import { findColumn } from "../../core/datasets/columns/columns.ts";
import { SAFETY_TAG, safetyCases } from "../../core/datasets/safety-cases.ts";
import { conflict } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { editDataset } from "./edit-dataset.ts";
import { findDataset } from "./queries.ts";

export async function addSafetyCases(
  env: Env,
  scope: Scope,
  actor: Actor,
  datasetId: string,
  options: { judge: boolean },
): Promise<SavedDataset> {
  const { contents } = await findDataset(database(env), scope, datasetId);
  if (Object.hasOwn(contents.tags, SAFETY_TAG)) {
    throw conflict("already_added", `The dataset has the safety cases already, under the tag ${SAFETY_TAG}.`);
  }
  const names = contents.columns.map(({ name }) => name);
  // Their checks would land in a column that nothing scores.
  if (!contents.mapping.checks && (contents.mapping.checks === "" || findColumn(names, "checks") >= 0)) {
    throw conflict(
      "column_taken",
      "The dataset's column checks is not used for checks. Map it to Checks, or remove it.",
    );
  }
  return editDataset(env, scope, actor, datasetId, datasetEditSchema.parse({ add: safetyCases(options) }));
}
