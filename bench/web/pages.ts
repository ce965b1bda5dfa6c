import type { Run } from "../../src/core/contracts/run.ts";
import type { TestTeam } from "../../src/testing/api/accounts.ts";

/** The address of each page that has script of its own, by name. */
export async function everyPage({ owner: { api }, project }: TestTeam, run: Run): Promise<Record<string, string>> {
  const home = `/projects/${project}`;
  const { items } = await api.get("/projects/{project}/datasets", { params: { project } });
  const body = { id: "days", type: "regex", extraction_regex: "(\\d+) days" } as const;
  const { id } = await api.post("/projects/{project}/evaluators", { params: { project }, body });
  return {
    "Sign in": "/sign-in",
    Home: home,
    Runs: `${home}/runs`,
    Suites: `${home}/suites`,
    "New run": `${home}/runs/new`,
    Run: `${home}/runs/${run.id}`,
    Compare: `${home}/compare`,
    "Quick eval": `${home}/quick-eval`,
    Connectors: `${home}/connectors`,
    Playground: `${home}/playground`,
    Datasets: `${home}/datasets`,
    Dataset: `${home}/datasets/${items[0]?.id}`,
    "Draft cases": `${home}/datasets/drafts`,
    Evaluators: `${home}/evaluators`,
    "New evaluator": `${home}/evaluators/new`,
    Evaluator: `${home}/evaluators/saved/${id}`,
    Settings: `${home}/settings`,
  };
}
