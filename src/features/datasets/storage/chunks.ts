import type { StoredRow } from "../../../core/datasets/import/row-to-case.ts";
import { AppError } from "../../../core/errors.ts";
import { datasetPrefix } from "../../../platform/documents.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { pauser } from "../../../platform/time-share.ts";

export function chunkKey(scope: Scope, datasetId: string, name: string): string {
  return `${datasetPrefix(scope, datasetId)}chunks/${name}`;
}

/** Each line is a `StoredRow` as JSON, so that a search parses only what it finds. */
export async function readLines(env: Env, scope: Scope, datasetId: string, name: string): Promise<string[]> {
  const chunk = await env.FILES.get(chunkKey(scope, datasetId, name));
  if (!chunk) throw new AppError("not_found", "dataset_deleted", "The dataset has been deleted.");
  return (await chunk.text()).split("\n");
}

export function parseRow(line: string): StoredRow {
  return JSON.parse(line);
}

/** Fetches each chunk while the one before it is in use. */
export async function* linesOf(
  env: Env,
  scope: Scope,
  datasetId: string,
  chunks: { name: string }[],
): AsyncGenerator<string[]> {
  const pause = pauser();
  let current: Promise<string[]> | undefined;
  for (const { name } of chunks) {
    await pause();
    const next = readLines(env, scope, datasetId, name);
    // The reader may stop before it gets there.
    next.catch(() => {});
    if (current) yield await current;
    current = next;
  }
  if (current) yield await current;
}

export async function* mapLines<Item>(
  batches: AsyncIterable<string[]>,
  convert: (row: StoredRow) => Item,
): AsyncGenerator<Item[]> {
  for await (const lines of batches) yield lines.map((line) => convert(parseRow(line)));
}
