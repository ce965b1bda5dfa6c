import { createHash } from "node:crypto";
import mime from "mime";
import type { DocumentRef } from "../../core/contracts/case.ts";
import { assertNotLfsPointer, LFS_SIGNATURE_LENGTH } from "../../core/datasets/read/git-lfs.ts";
import { notFound } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database } from "../../platform/db/database.ts";
import { datasetPrefix, documentKey, openDocument } from "../../platform/documents.ts";
import type { Env } from "../../platform/env.ts";
import { attachment } from "../../platform/http/attachment.ts";
import { readBytes } from "../../platform/http/request-body.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { datasetUpdate, findDataset } from "./queries.ts";
import { reserveBytes, settleBytes } from "./storage/quota.ts";

const UNKNOWN_TYPE = "application/octet-stream";

/** Holds the `DocumentRef` last uploaded under this name. Older versions keep the document that they were saved with. */
export function nameKey(scope: Scope, datasetId: string, name: string): string {
  const path = name.normalize("NFC").trim().replaceAll("\\", "/").replace(/^\.\//, "");
  return `${datasetPrefix(scope, datasetId)}names/${createHash("sha256").update(path).digest("hex")}`;
}

export function describeDocument(id: string, stored: R2Object): DocumentRef {
  const { name = "", content_type = UNKNOWN_TYPE } = stored.customMetadata ?? {};
  return { id, name, content_type, size: stored.size };
}

export async function addDocument(
  env: Env,
  scope: Scope,
  actor: Actor,
  { datasetId, path, request }: { datasetId: string; path: string; request: Request },
): Promise<DocumentRef> {
  const db = database(env);
  const dataset = await findDataset(db, scope, datasetId);
  const bytes = await readBytes(request, LIMITS.documentBytes);
  const name = path.split(/[\\/]/).at(-1) || path;
  assertNotLfsPointer(new TextDecoder().decode(bytes.subarray(0, LFS_SIGNATURE_LENGTH)), name);
  const digest = createHash("sha256").update(JSON.stringify(name)).update(bytes).digest("hex").slice(0, 32);
  const id = `${dataset.id}.${digest}`;
  const key = documentKey(scope, id) as string;
  const details = { name, content_type: mime.getType(name) ?? UNKNOWN_TYPE };
  if (!(await env.FILES.head(key))) {
    try {
      await reserveBytes(env, scope, dataset, bytes.length);
      await env.FILES.put(key, bytes, { customMetadata: details });
      const event = { action: "dataset.document_added", target: dataset, details: { document: name } };
      await db.batch([datasetUpdate(db, scope, dataset.id, {}, bytes.length), auditEntry(db, scope, actor, event)]);
    } finally {
      await settleBytes(env, scope, dataset.id);
    }
  }
  const document = { id, ...details, size: bytes.length };
  await env.FILES.put(nameKey(scope, dataset.id, path), JSON.stringify(document));
  return document;
}

/** Never with its own type: a document may be a page with scripts. */
export async function downloadDocument(env: Env, scope: Scope, id: string): Promise<Response> {
  const stored = await openDocument(env, scope, id);
  if (!stored) throw notFound("document");
  return attachment(stored.body, describeDocument(id, stored).name, UNKNOWN_TYPE);
}
