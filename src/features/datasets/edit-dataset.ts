import type { DocumentRef } from "../../core/contracts/case.ts";
import type { DatasetEdit, SavedDataset } from "../../core/contracts/dataset.ts";
import { describeEdit, editedSource } from "../../core/datasets/edit.ts";
import type { StoredRow } from "../../core/datasets/import/row-to-case.ts";
import { AppError } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { versionConflict } from "./commit-version.ts";
import { DocumentFinder } from "./document-finder.ts";
import { findDataset, newestVersion } from "./queries.ts";
import { linesOf, mapLines } from "./storage/chunks.ts";
import { writeVersion } from "./write-version.ts";

const MOST_TRIES = 10;

/** An edit with no `base_version` that loses a race is applied again, to the winner's version. */
export async function editDataset(
  env: Env,
  scope: Scope,
  actor: Actor,
  datasetId: string,
  edit: DatasetEdit,
): Promise<SavedDataset> {
  for (let tries = 1; ; tries += 1) {
    try {
      return await editNewest(env, scope, actor, datasetId, edit);
    } catch (error) {
      const lostRace = error instanceof AppError && error.code === "version_conflict";
      if (!lostRace || edit.base_version !== undefined || tries === MOST_TRIES) throw error;
    }
  }
}

async function editNewest(
  env: Env,
  scope: Scope,
  actor: Actor,
  datasetId: string,
  edit: DatasetEdit,
): Promise<SavedDataset> {
  const db = database(env);
  const dataset = await findDataset(db, scope, datasetId);
  if ((edit.base_version ?? dataset.version) !== dataset.version) throw versionConflict();
  const newest = await newestVersion(db, scope, dataset);
  const documents = new DocumentFinder(env, scope, dataset.id);
  const fileColumns = dataset.contents.columns.flatMap((column, position) =>
    column.type === "file" ? [position] : [],
  );
  const rememberDocuments = (row: StoredRow): StoredRow => {
    const held = fileColumns.flatMap((position) => (row[1][position] ?? []) as DocumentRef[]);
    for (const document of held) documents.remember(document);
    return row;
  };
  const rows = mapLines(linesOf(env, scope, dataset.id, newest?.chunks ?? []), rememberDocuments);
  const incoming = { ...editedSource(rows, dataset.contents, edit), note: describeEdit(edit), documents };
  return writeVersion(env, scope, actor, { dataset, isNew: false, onRace: "refuse" }, incoming);
}
