import type { Contents, Dataset } from "../../../src/core/contracts/dataset.ts";

export const DATASET = "/projects/{project}/datasets/{dataset}";

/** A dataset at the version on screen. */
export interface DatasetView {
  dataset: Dataset;
  params: { project: string; dataset: string };
  contents: Contents;
  /** Only for a version other than the newest. */
  version: number | undefined;
  /** Why this person cannot change what is on screen. */
  readOnlyReason: string | undefined;
}
