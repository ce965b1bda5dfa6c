import type { Contents, SavedDataset, StoredChunk } from "../../core/contracts/dataset.ts";
import { type AppError, conflict } from "../../core/errors.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database, isUniqueViolation } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import {
  type DatasetRow,
  datasetByName,
  datasetInsert,
  datasetUpdate,
  findDataset,
  newestVersion,
  presentDataset,
  type VersionRow,
  versionInsert,
} from "./queries.ts";
import { digestOfChunk } from "./storage/chunk-writer.ts";

/** The dataset that a version is meant for. */
export interface Target {
  dataset: DatasetRow;
  /** It gets its row together with its first version, so a failed import leaves no dataset behind. */
  isNew: boolean;
  /** What to do if someone else saves first: refuse, or go on top of their version. */
  onRace: "refuse" | "follow";
}

export interface Draft {
  id: string;
  contents: Contents;
  chunks: StoredChunk[];
  note: string;
  addedBytes: number;
  warnings: string[];
}

export function nameTaken(name: string): AppError {
  return conflict("name_taken", `There is already a dataset named "${name}".`);
}

export function versionConflict(): AppError {
  return conflict("version_conflict", "The dataset has a newer version. Load that one and make the change again.");
}

/** Makes the draft the newest version, unless `newest` has the same cases. */
export async function commitVersion(
  env: Env,
  scope: Scope,
  actor: Actor,
  target: Target,
  newest: VersionRow | undefined,
  draft: Draft,
): Promise<SavedDataset> {
  const db = database(env);
  const { dataset, isNew } = target;
  const { id, contents, chunks, note, warnings, addedBytes } = draft;
  if (newest && isSame(newest, draft)) return { ...presentDataset(dataset), changed: false, warnings };
  const now = new Date().toISOString();
  const version = dataset.version + 1;
  const changes = { version, contents, updatedAt: now };
  const saved = { ...dataset, ...changes, storedBytes: dataset.storedBytes + addedBytes };
  const row = { id, datasetId: dataset.id, version, contents, chunks, note, createdBy: actor.name, createdAt: now };
  const action = isNew ? "dataset.created" : "dataset.version_added";
  try {
    await db.batch([
      isNew ? datasetInsert(db, scope, saved) : datasetUpdate(db, scope, dataset.id, changes, addedBytes),
      versionInsert(db, scope, row),
      auditEntry(db, scope, actor, { action, target: dataset, details: { version } }),
    ]);
    return { ...presentDataset(saved), changed: true, warnings };
  } catch (error) {
    // Finding the dataset also tells whether it was deleted meanwhile.
    const current = await (isNew ? datasetByName(db, scope, dataset.name) : findDataset(db, scope, dataset.id));
    if (!current || !isUniqueViolation(error)) throw error;
    if (target.onRace === "refuse") throw isNew ? nameTaken(dataset.name) : versionConflict();
    const theirs = await newestVersion(db, scope, current);
    // The draft's files are under the id that a new dataset would have had.
    if (isNew && !(theirs && isSame(theirs, draft))) throw versionConflict();
    return commitVersion(env, scope, actor, { ...target, dataset: current, isNew: false }, theirs, draft);
  }
}

function isSame(version: VersionRow, draft: Draft): boolean {
  const summary = ({ contents, chunks }: VersionRow | Draft): string =>
    JSON.stringify([contents.columns, Object.entries(contents.mapping).sort(), chunks.map(digestOfChunk)]);
  return summary(version) === summary(draft);
}
