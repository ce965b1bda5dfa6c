import type { Dataset, DatasetDetails } from "../../core/contracts/dataset.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database, isUniqueViolation } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { nameTaken } from "./commit-version.ts";
import { datasetUpdate, findDataset, presentDataset } from "./queries.ts";

export async function updateDataset(
  env: Env,
  scope: Scope,
  actor: Actor,
  datasetId: string,
  details: DatasetDetails,
): Promise<Dataset> {
  const db = database(env);
  const changes = { ...details, updatedAt: new Date().toISOString() };
  const dataset = { ...(await findDataset(db, scope, datasetId)), ...changes };
  try {
    await db.batch([
      datasetUpdate(db, scope, dataset.id, changes),
      auditEntry(db, scope, actor, { action: "dataset.updated", target: dataset }),
    ]);
  } catch (error) {
    throw isUniqueViolation(error) ? nameTaken(dataset.name) : error;
  }
  return presentDataset(dataset);
}
