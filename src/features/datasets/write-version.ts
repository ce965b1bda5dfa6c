import type { ReadOptions, SavedDataset } from "../../core/contracts/dataset.ts";
import { CaseImport } from "../../core/datasets/import/case-import.ts";
import type { Source } from "../../core/datasets/read/source.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { pauser } from "../../platform/time-share.ts";
import { commitVersion, type Target } from "./commit-version.ts";
import { DocumentFinder } from "./document-finder.ts";
import { newestVersion } from "./queries.ts";
import { ChunkWriter } from "./storage/chunk-writer.ts";
import { VersionFiles } from "./storage/version-files.ts";

/** Cases on their way in, from a file, a request or an edit. */
export interface Incoming {
  source: Source;
  options: ReadOptions;
  note: string;
  documents?: DocumentFinder;
}

/** Streams cases into chunks and saves them as the newest version. If anything fails, nothing stays. */
export async function writeVersion(
  env: Env,
  scope: Scope,
  actor: Actor,
  target: Target,
  { source, options, note, documents = new DocumentFinder(env, scope, target.dataset.id) }: Incoming,
): Promise<SavedDataset> {
  const newest = await newestVersion(database(env), scope, target.dataset);
  const files = new VersionFiles(env, scope, target.dataset);
  const writer = new ChunkWriter(files.versionId, newest?.chunks ?? [], (name, bytes) => files.putChunk(name, bytes));
  const caseImport = new CaseImport(source, options, (mention) => documents.find(mention));
  const pause = pauser();
  try {
    await caseImport.read((row) => writer.add(row)?.then(pause) ?? pause());
    await writer.finish();
    await documents.copyBorrowed(files);
    return await commitVersion(env, scope, actor, target, newest, {
      id: files.versionId,
      contents: caseImport.contents(),
      chunks: writer.chunks,
      note,
      addedBytes: files.bytes,
      warnings: caseImport.warnings(),
    });
  } finally {
    await writer.settled();
    await files.close();
  }
}
