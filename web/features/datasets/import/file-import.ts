import type { Dataset, ReadOptions, SavedDataset, UploadQuery } from "../../../../src/core/contracts/dataset.ts";
import { api } from "../../../api/api.ts";
import { DATASET } from "../dataset-view.ts";
import { uploadDocument } from "../edit.ts";

const DATASETS = "/projects/{project}/datasets";

export interface FileImport {
  project: string;
  file: File;
  options: ReadOptions;
  /** By the name that the file's cells have for each. */
  documents: ReadonlyMap<string, File>;
}

export function uploadQuery(file: File, { columns = {}, types = {}, ...reading }: ReadOptions): UploadQuery {
  return { ...reading, filename: file.name, columns: JSON.stringify(columns), types: JSON.stringify(types) };
}

export async function importVersion(dataset: Dataset, incoming: FileImport): Promise<SavedDataset> {
  const { project, file, options, documents } = incoming;
  const params = { project, dataset: dataset.id };
  for (const [name, document] of documents) await uploadDocument(params, document, name);
  return api.post(`${DATASET}/versions`, { params, query: uploadQuery(file, options), upload: file });
}

/** Documents need a dataset to go into before the cases that name them. If the cases then fail, it is removed again. */
export async function importDataset(name: string, incoming: FileImport): Promise<SavedDataset> {
  const { project, file, options, documents } = incoming;
  const params = { project };
  if (documents.size === 0) {
    return api.post(DATASETS, { params, query: { ...uploadQuery(file, options), name }, upload: file });
  }
  const dataset = await api.post(DATASETS, { params, body: { name } });
  try {
    return await importVersion(dataset, incoming);
  } catch (error) {
    await api.delete(DATASET, { params: { project, dataset: dataset.id } });
    throw error;
  }
}
