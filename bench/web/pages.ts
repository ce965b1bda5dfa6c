import type { ExperimentRef } from "../../src/core/contracts/experiment.ts";
import type { Run } from "../../src/core/contracts/run.ts";
import type { TestTeam } from "../../src/testing/api/accounts.ts";
import { untilStopped } from "../../src/testing/api/runs.ts";

/** The address of each page that has script of its own, by name. */
export async function everyPage(team: TestTeam, run: Run, endpoint: string): Promise<Record<string, string>> {
  const {
    owner: { api },
    project,
  } = team;
  const home = `/projects/${project}`;
  const { items } = await api.get("/projects/{project}/datasets", { params: { project } });
  const body = { id: "days", type: "regex", extraction_regex: "(\\d+) days" } as const;
  const { id } = await api.post("/projects/{project}/evaluators", { params: { project }, body });
  const params = { project };
  const connector = await api.post("/projects/{project}/connectors", {
    params,
    body: { name: "Bot", url: endpoint, response: { actual_output: "answer" } },
  });
  await api.post("/projects/{project}/connectors/{connector}/test", {
    params: { project, connector: connector.id },
    body: { input: "Hello" },
  });
  const monitor = await api.post("/projects/{project}/monitors", { params, body: { name: "Days", evaluators: [id] } });
  const experiment = await smallExperiment(team, endpoint);
  const [base, candidate] = experiment.variants.map(({ run_id }) => run_id);
  const compare = `${home}/compare?base=${base}&candidate=${candidate}`;
  return {
    "Sign in": "/sign-in",
    Home: home,
    Runs: `${home}/runs`,
    Suites: `${home}/suites`,
    "New run": `${home}/runs/new`,
    Run: `${home}/runs/${run.id}`,
    Result: `${home}/runs/${run.id}?case=case-9`,
    Compare: compare,
    "Compared case": `${compare}&case=only`,
    Pairwise: `${compare}&pairwise=open`,
    Experiments: `${home}/experiments`,
    "New experiment": `${home}/experiments/new`,
    Experiment: `${home}/experiments/${experiment.id}`,
    Traces: `${home}/traces`,
    Trace: `${home}/traces?trace=${"0".repeat(31)}1`,
    Monitors: `${home}/monitors`,
    Monitor: `${home}/monitors/${monitor.id}`,
    "Quick eval": `${home}/quick-eval`,
    Connectors: `${home}/connectors`,
    "New connector": `${home}/connectors?edit=new`,
    "Connector's request": `${home}/connectors?edit=${connector.id}`,
    "Connector's output": `${home}/connectors?output=${connector.id}`,
    Playground: `${home}/playground`,
    Datasets: `${home}/datasets`,
    Dataset: `${home}/datasets/${items[0]?.id}`,
    Case: `${home}/datasets/${items[0]?.id}?case=case-9`,
    "Draft cases": `${home}/datasets/drafts`,
    Evaluators: `${home}/evaluators`,
    "New evaluator": `${home}/evaluators/new`,
    Evaluator: `${home}/evaluators/saved/${id}`,
    Settings: `${home}/settings`,
  };
}

async function smallExperiment({ owner: { api }, project }: TestTeam, url: string): Promise<ExperimentRef> {
  const params = { project };
  const dataset = await api.post("/projects/{project}/datasets", {
    params,
    query: { name: "One case", filename: "one.csv" },
    upload: "id,input\nonly,How long?",
  });
  const connector = {
    url,
    body: '{"input": "{{input}}", "model": "{{model}}"}',
    response: { actual_output: "answer" },
  };
  const suite = await api.post("/projects/{project}/suites", {
    params,
    body: {
      name: "Models",
      connector,
      dataset: { id: dataset.id },
      evaluators: [{ id: "quick", type: "length", config: { min: 1 } }],
    },
  });
  const variants = ["small", "large"].map((model) => ({ name: model, variables: { model } }));
  const experiment = await api.post("/projects/{project}/experiments", { params, body: { suite: suite.id, variants } });
  for (const { run_id } of experiment.variants) await untilStopped({ api, project }, { id: run_id });
  return experiment;
}
