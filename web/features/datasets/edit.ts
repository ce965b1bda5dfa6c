import type { RequestOf } from "../../../src/client/client.ts";
import type { DocumentRef } from "../../../src/core/contracts/case.ts";
import type { SavedDataset } from "../../../src/core/contracts/dataset.ts";
import { tooLarge } from "../../../src/core/errors.ts";
import { formatMegabytes, LIMITS } from "../../../src/core/limits.ts";
import { counted } from "../../../src/core/text.ts";
import { api } from "../../api/api.ts";
import { confirm } from "../../components/overlays/confirm.tsx";
import { toast } from "../../components/overlays/toast.tsx";
import { DATASET, type DatasetView } from "./dataset-view.ts";

type Params = DatasetView["params"];

export function announce({ changed, version }: SavedDataset): void {
  toast(changed ? `Saved as version ${version}` : `Nothing differs from version ${version}, so it stays the newest.`);
}

export async function saveEdit(
  params: Params,
  body: RequestOf<"PATCH", `${typeof DATASET}/cases`>["body"],
): Promise<void> {
  announce(await api.patch(`${DATASET}/cases`, { params, body }));
}

export async function confirmRemoval({ contents }: DatasetView, count: number): Promise<boolean> {
  if (count >= contents.case_count) {
    toast("A dataset needs at least one case. Add another first, or delete the dataset.", "fail");
    return false;
  }
  const cases = counted(count, "case");
  const description = "Earlier versions keep what you delete, and can be restored.";
  return confirm({ title: `Delete ${cases}?`, description, action: `Delete ${cases}`, danger: true });
}

/** A browser whose upload is refused half-way may report only a lost connection, so the size is checked here too. */
export function assertFits(file: File, limit: number): void {
  if (file.size <= limit) return;
  throw tooLarge("body_too_large", `${file.name} is over the limit of ${formatMegabytes(limit)}.`);
}

/** `name` is what file cells call it. */
export function uploadDocument(params: Params, file: File, name: string = file.name): Promise<DocumentRef> {
  assertFits(file, LIMITS.documentBytes);
  return api.post(`${DATASET}/documents`, { params, query: { name }, upload: file });
}

export async function uploadDocuments(params: Params, files: File[]): Promise<DocumentRef[]> {
  for (const file of files) assertFits(file, LIMITS.documentBytes);
  const documents: DocumentRef[] = [];
  for (const file of files) documents.push(await uploadDocument(params, file));
  return documents;
}
