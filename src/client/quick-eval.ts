import type { ConnectorDefinitionInput } from "../core/contracts/connector.ts";
import type { SampleCall } from "../core/contracts/connector-test.ts";
import type { Run } from "../core/contracts/run.ts";
import type { SuiteInput } from "../core/contracts/suite.ts";
import { AppError } from "../core/errors.ts";
import { sameJson } from "../core/json.ts";
import { ApiError, type Client } from "./client.ts";
import { eachItem } from "./pages.ts";
import { fillDataset, type QuickCases } from "./quick-dataset.ts";
import { isLost, newIdempotencyKey } from "./repeats.ts";

export interface QuickEval extends Omit<SuiteInput, "connector" | "dataset">, QuickCases {
  /** Of the connector, the dataset and the suite. A number is added if one of them has it already. */
  name: string;
  connector: ConnectorDefinitionInput;
  /** For the test that activates the connector. */
  sample: Partial<SampleCall>;
}

/** What one quick eval has saved so far. Keep it, and a start that lost its connection goes on where it stopped. */
export interface QuickEvalProgress {
  attempt?: Attempt;
}

interface Attempt {
  quick: QuickEval;
  /** Starts the idempotency key of each create. */
  key: string;
  name: string;
  undos: Map<string, () => Promise<unknown>>;
}

/** Saves an active connector, a dataset and a suite, and starts a run. If a step is refused, none of them is left behind. */
export function startQuickEval(
  api: Client,
  project: string,
  quick: QuickEval,
  progress: QuickEvalProgress = {},
): Promise<Run> {
  return attempting(api, project, quick, progress, async (attempt) => {
    const { id: suite } = await saveSuite(api, project, attempt, { needsTest: true });
    const headers = { "idempotency-key": suite };
    return api.post("/projects/{project}/runs", { params: { project }, headers, body: { suite } });
  });
}

export interface SavedSuite {
  id: string;
  name: string;
  connector: string;
  /** Why the connector's test failed. It is then a draft, which a suite cannot name, so the suite has a copy. */
  problem?: string;
}

/** Saves the same three and starts no run. An endpoint that is down does not stop it. */
export function saveWithoutRun(
  api: Client,
  project: string,
  quick: QuickEval,
  progress: QuickEvalProgress,
): Promise<SavedSuite> {
  return attempting(api, project, quick, progress, (attempt) => saveSuite(api, project, attempt, { needsTest: false }));
}

async function attempting<Result>(
  api: Client,
  project: string,
  quick: QuickEval,
  progress: QuickEvalProgress,
  work: (attempt: Attempt) => Promise<Result>,
): Promise<Result> {
  const earlier = progress.attempt?.quick;
  if (earlier && !(sameJson(earlier, quick) && earlier.questions.upload === quick.questions.upload))
    await undo(progress);
  const name = progress.attempt?.name ?? (await freeName(api, project, quick.name.trim()));
  progress.attempt ??= { quick, key: newIdempotencyKey(), name, undos: new Map() };
  try {
    const result = await work(progress.attempt);
    progress.attempt = undefined;
    return result;
  } catch (error) {
    if (isRefusal(error)) await undo(progress);
    throw error;
  }
}

function isRefusal(error: unknown): boolean {
  return error instanceof AppError || (error instanceof ApiError && !isLost(error.problem.status));
}

async function undo(progress: QuickEvalProgress): Promise<void> {
  // The first failure is the one to report.
  for (const step of [...(progress.attempt?.undos.values() ?? [])].toReversed()) await step().catch(() => {});
  progress.attempt = undefined;
}

async function saveSuite(
  api: Client,
  project: string,
  { quick, key, name, undos }: Attempt,
  { needsTest }: { needsTest: boolean },
): Promise<SavedSuite> {
  const { name: _, connector: definition, sample, questions, documents, attached, ...scoring } = quick;
  const params = { project };

  async function create(
    kind: "connector" | "dataset" | "suite",
    post: (headers: Record<string, string>) => Promise<{ id: string }>,
  ): Promise<string> {
    const send = async (): Promise<string> => (await post({ "idempotency-key": `${key}-${kind}` })).id;
    const remove = (id: string): Promise<unknown> =>
      api.delete(`/projects/{project}/${kind}s/{${kind}}` as never, { params: { project, [kind]: id } } as never);
    try {
      const id = await send();
      undos.set(kind, () => remove(id));
      return id;
    } catch (error) {
      // It may have been made all the same. Sending it again gives its id.
      if (!isRefusal(error)) undos.set(kind, () => send().then(remove));
      throw error;
    }
  }

  const connector = await create("connector", (headers) =>
    api.post("/projects/{project}/connectors", { params, headers, body: { name, ...definition } }),
  );
  const saved = { params: { project, connector } };
  const { error } = await api.post("/projects/{project}/connectors/{connector}/test", { ...saved, body: sample });
  if (error && needsTest) throw new AppError("unavailable", error.code, error.message);
  if (!error) await api.post("/projects/{project}/connectors/{connector}/activate", saved);

  const dataset = await create("dataset", (headers) =>
    api.post("/projects/{project}/datasets", { params, headers, body: { name } }),
  );
  await fillDataset(api, { project, dataset }, name, { questions, documents, attached });
  const body = { name, connector: error ? definition : connector, dataset: { id: dataset }, ...scoring };
  const id = await create("suite", (headers) => api.post("/projects/{project}/suites", { params, headers, body }));
  return { id, name, connector, problem: error?.message };
}

async function freeName(api: Client, project: string, wanted: string): Promise<string> {
  const taken = new Set<string>();
  const readNames = async (kind: "connectors" | "datasets" | "suites"): Promise<void> => {
    const items = eachItem<{ name: string }>((cursor) =>
      api.get(`/projects/{project}/${kind}`, { params: { project }, query: { cursor } }),
    );
    for await (const { name } of items) taken.add(name.toLowerCase());
  };
  await Promise.all([readNames("connectors"), readNames("datasets"), readNames("suites")]);
  let name = wanted;
  for (let number = 2; taken.has(name.toLowerCase()); number += 1) name = `${wanted} (${number})`;
  return name;
}
