import type { ConnectorDefinition } from "../core/contracts/connector.ts";
import type { Run } from "../core/contracts/run.ts";
import type { SuiteInput } from "../core/contracts/suite.ts";
import { AppError } from "../core/errors.ts";
import type { Json } from "../core/json.ts";
import type { Questions } from "../core/quick/questions.ts";
import type { Client } from "./client.ts";
import { eachItem } from "./pages.ts";

export interface QuickEval extends Pick<SuiteInput, "evaluators" | "judge" | "variables"> {
  /** Of the connector, the dataset and the suite. A number is added if one of them has it already. */
  name: string;
  connector: ConnectorDefinition;
  /** For the test that activates the connector. */
  sample: { input: Json; variables: Record<string, Json> };
  questions: Questions;
}

type Undo = () => Promise<unknown>;

/** Saves an active connector, a dataset and a suite, and starts a run. If a step fails, none of them is left behind. */
export async function startQuickEval(api: Client, project: string, quick: QuickEval): Promise<Run> {
  const undos: Undo[] = [];
  try {
    const suite = await saveSuite(api, project, quick, undos);
    const headers = { "idempotency-key": suite };
    return await api.post("/projects/{project}/runs", { params: { project }, headers, body: { suite } });
  } catch (error) {
    // The first failure is the one to report.
    for (const undo of undos.toReversed()) await undo().catch(() => {});
    throw error;
  }
}

async function saveSuite(api: Client, project: string, quick: QuickEval, undos: Undo[]): Promise<string> {
  const { name: wanted, connector: definition, sample, questions, ...scoring } = quick;
  const params = { project };
  const name = await freeName(api, project, wanted.trim());

  const saved = await api.post("/projects/{project}/connectors", { params, body: { name, ...definition } });
  const connector = { params: { project, connector: saved.id } };
  undos.push(() => api.delete("/projects/{project}/connectors/{connector}", connector));
  const { error } = await api.post("/projects/{project}/connectors/{connector}/test", { ...connector, body: sample });
  if (error) throw new AppError("unavailable", error.code, error.message);
  await api.post("/projects/{project}/connectors/{connector}/activate", connector);

  const upload = { params, upload: questions.upload, query: { ...questions.query, name } };
  const { id: dataset } = await api.post("/projects/{project}/datasets", upload);
  undos.push(() => api.delete("/projects/{project}/datasets/{dataset}", { params: { project, dataset } }));

  const body = { name, connector: saved.id, dataset: { id: dataset }, ...scoring };
  const { id: suite } = await api.post("/projects/{project}/suites", { params, body });
  undos.push(() => api.delete("/projects/{project}/suites/{suite}", { params: { project, suite } }));
  return suite;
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
