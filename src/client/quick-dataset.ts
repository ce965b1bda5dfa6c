import type { SampleCall } from "../core/contracts/connector-test.ts";
import type { Questions } from "../core/quick/questions.ts";
import type { Client } from "./client.ts";

const DATASETS = "/projects/{project}/datasets";

export interface QuickCases {
  questions: Questions;
  /** Those that the questions' own file columns name, by those names. */
  documents?: ReadonlyMap<string, Blob>;
  /** Documents for the request's other file fields, which every question is asked with. */
  attached?: SampleCall["files"];
}

/** Fills the empty dataset `dataset`, which is named `name`. */
export async function fillDataset(
  api: Client,
  params: { project: string; dataset: string },
  name: string,
  { questions, documents = new Map(), attached = {} }: QuickCases,
): Promise<void> {
  for (const [named, upload] of documents)
    await api.post(`${DATASETS}/{dataset}/documents`, { params, query: { name: named }, upload });
  const { columns } = await api.put(DATASETS, {
    params,
    upload: questions.upload,
    query: { ...questions.query, name },
  });
  const added = Object.entries(attached).filter(([column]) => !columns.some((each) => each.name === column));
  if (added.length === 0) return;

  const exported = await api.get(`${DATASETS}/{dataset}/export`, { params, query: { format: "jsonl" } });
  const lines = (await exported.text()).split("\n").filter(Boolean);
  // Added as text, so that the cases' numbers keep their digits.
  const cells = JSON.stringify(Object.fromEntries(added)).slice(1);
  const upload = new Blob(lines.map((line) => `${line.slice(0, -1)},${cells}\n`));
  const types = JSON.stringify(Object.fromEntries(added.map(([column]) => [column, "file"])));
  await api.put(DATASETS, {
    params,
    upload,
    query: { name, filename: "questions.jsonl", types },
  });
}
