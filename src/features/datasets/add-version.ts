import type { InlineCases, SavedDataset, UploadQuery } from "../../core/contracts/dataset.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { commitVersion } from "./commit-version.ts";
import { findDataset, findVersion } from "./queries.ts";
import { inlineCases, receiveUpload } from "./read-upload.ts";
import { writeVersion } from "./write-version.ts";

export async function addVersion(
  env: Env,
  scope: Scope,
  actor: Actor,
  datasetId: string,
  { request, query, body }: { request: Request; query: UploadQuery; body: InlineCases | undefined },
): Promise<SavedDataset> {
  const dataset = await findDataset(database(env), scope, datasetId);
  const incoming = body ? inlineCases(body) : await (await receiveUpload(request, query)).open();
  return writeVersion(env, scope, actor, { dataset, isNew: false, onRace: "follow" }, incoming);
}

/** The new version shares the old one's chunks, so it stores nothing. */
export async function restoreVersion(
  env: Env,
  scope: Scope,
  actor: Actor,
  datasetId: string,
  version: number,
): Promise<SavedDataset> {
  const db = database(env);
  const dataset = await findDataset(db, scope, datasetId);
  const { contents, chunks } = await findVersion(db, scope, dataset, version);
  const draft = {
    id: newId("dsv"),
    contents,
    chunks,
    note: `Restored version ${version}`,
    addedBytes: 0,
    warnings: [],
  };
  const newest = await findVersion(db, scope, dataset);
  return commitVersion(env, scope, actor, { dataset, isNew: false, onRace: "follow" }, newest, draft);
}
