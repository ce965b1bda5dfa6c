import type { Env } from "./env.ts";
import { projectPrefix, type Scope } from "./scope.ts";

const DOCUMENT_ID = /^(\w{1,100})\.([\da-f]{32})$/;

/** Holds a dataset's chunks and documents. */
export function datasetPrefix(scope: Scope, datasetId: string): string {
  return `${projectPrefix(scope)}datasets/${datasetId}/`;
}

/** A document's id is its dataset's id, a dot and a digest. Undefined for any other text. */
export function documentKey(scope: Scope, documentId: string): string | undefined {
  const [, datasetId, digest] = DOCUMENT_ID.exec(documentId) ?? [];
  return datasetId && `${datasetPrefix(scope, datasetId)}documents/${digest}`;
}

/** Null once its dataset is deleted. */
export async function openDocument(env: Env, scope: Scope, documentId: string): Promise<R2ObjectBody | null> {
  const key = documentKey(scope, documentId);
  return key ? env.FILES.get(key) : null;
}
