import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useId } from "react";
import type { Contents, DatasetPreview, ReadOptions } from "../../../../src/core/contracts/dataset.ts";
import { LIMITS } from "../../../../src/core/limits.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { type ColumnChoices, NO_CHOICES } from "../columns/column-choices.ts";
import { assertFits } from "../edit.ts";
import { uploadQuery } from "./file-import.ts";

/** Every change of a column reads the file again, so of a larger one only this much is sent. */
const SAMPLE_BYTES = 3_000_000;
/** What a file gives when it is cut in the middle of a case. */
const FAULTS_OF_A_CUT = ["unclosed_quote", "invalid_json", "undecodable_text"];

export interface FilePreview extends DatasetPreview {
  /** Only the start of the file was read. */
  isSample: boolean;
}

export type Reading = Omit<ReadOptions, keyof ColumnChoices>;

async function readPreview(
  project: string,
  file: File,
  options: ReadOptions,
  signal: AbortSignal,
): Promise<FilePreview> {
  const isWorkbook = /\.xlsx$/i.test(file.name);
  assertFits(file, isWorkbook ? LIMITS.spreadsheetBytes : LIMITS.datasetBytes);
  const read = (upload: Blob): Promise<DatasetPreview> =>
    api.post("/projects/{project}/datasets/preview", {
      params: { project },
      query: uploadQuery(file, options),
      upload,
      signal,
    });
  if (file.size > SAMPLE_BYTES && !isWorkbook) {
    const start = file.slice(0, SAMPLE_BYTES);
    const lineEnd = new Uint8Array(await start.arrayBuffer()).lastIndexOf(0x0a) + 1;
    const sample = await read(start.slice(0, lineEnd || undefined));
    const error = sample.case_count > 0 && FAULTS_OF_A_CUT.includes(sample.error?.code ?? "") ? null : sample.error;
    // Every document has to be named before the import, and only the whole file names them all.
    if (!sample.columns.some(({ type }) => type === "file")) return { ...sample, error, isSample: true };
  }
  return { ...(await read(file)), isSample: false };
}

/** How an earlier version was mapped and typed, for those of its columns that the new file has too. */
function carriedOver(earlier: Contents | undefined, found: Contents | undefined): ColumnChoices {
  if (!earlier || !found) return NO_CHOICES;
  const typeFound = new Map(found.columns.map(({ name, type }) => [name, type]));
  const mapped = Object.entries(earlier.mapping).filter(([, theirs]) => typeFound.has(theirs));
  // A column is "json" for no better reason than that its values differ in type.
  const typed = earlier.columns.filter(
    ({ name, type }) => typeFound.get(name) === "text" && !["text", "json"].includes(type),
  );
  return {
    columns: Object.fromEntries(mapped.filter(([ours, theirs]) => found.mapping[ours] !== theirs)),
    types: Object.fromEntries(typed.map(({ name, type }) => [name, type])),
  };
}

interface Previews {
  /** The file with no choices made. Its columns and rows outlast a choice that fails on the first row. */
  plain: FilePreview | undefined;
  chosen: UseQueryResult<FilePreview>;
  choices: ColumnChoices;
}

export function usePreviews(
  file: File,
  reading: Reading,
  own: ColumnChoices | undefined,
  earlier?: Contents,
): Previews {
  const { id: project } = useProject();
  const fileKey = useId();
  const queryOf = (choices: ColumnChoices) => ({
    queryKey: ["dataset preview", fileKey, reading, choices],
    queryFn: ({ signal }: { signal: AbortSignal }) => readPreview(project, file, { ...reading, ...choices }, signal),
    staleTime: "static" as const,
    retry: false,
  });
  const plain = useQuery(queryOf(NO_CHOICES)).data;
  const choices = own ?? carriedOver(earlier, plain);
  return { plain, choices, chosen: useQuery({ ...queryOf(choices), placeholderData: keepPreviousData }) };
}
